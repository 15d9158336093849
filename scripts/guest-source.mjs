import { rolldown } from "rolldown";

const GUEST = "?guest";

/** See types/guest-source.d.ts. */
export const guestSource = {
  name: "guest-source",
  async resolveId(id, importer) {
    if (!id.endsWith(GUEST)) return null;
    const file = await this.resolve(id.slice(0, -GUEST.length), importer);
    return file && file.id + GUEST;
  },
  async load(id) {
    if (!id.endsWith(GUEST)) return null;
    const bundle = await rolldown({ input: id.slice(0, -GUEST.length), platform: "browser" });
    const { output } = await bundle.generate({
      format: "iife",
      name: "guest",
      exports: "default",
      minify: { mangle: false },
    });
    const expression = `(function(){"use strict";${output[0].code}\nreturn guest})()`;
    return { code: `export default ${JSON.stringify(expression)}`, moduleType: "js" };
  },
};
