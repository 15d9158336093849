// Resume against a server whose state decides every answer: Playwright's, in a real browser.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { node, site } from "./site.js";

test("a crawl that is resumed with another read never reports one page as another", async () => {
  const pages = createServer(({ url }, response) =>
    response
      .writeHead(200, { "content-type": "text/html" })
      .end(`<h1>Heading ${Number(url.slice(1))}</h1>`),
  );
  await once(pages.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => pages.close().closeAllConnections());

  const machine = site();
  const cli = join(
    createRequire(import.meta.url).resolve("@playwright/mcp/package.json"),
    "../cli.js",
  );
  const chromium = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking"];
  const launchOptions = {
    executablePath: chromium,
    headless: true,
    args,
    chromiumSandbox: process.getuid?.() !== 0,
  };
  const config = machine.write(
    "browser.json",
    JSON.stringify({ browser: { browserName: "chromium", isolated: true, launchOptions } }),
  );
  const web = { ...node(cli, "--config", config), cwd: machine.folder };
  const host = await machine
    .configure({ mcpServers: { web }, mcpScript: { policy: { allow: ["web"] } } })
    .host();

  const crawl = (read) => `const seen = [];
    for (const n of [1, 2, 3]) {
      await sdk.web.browser_navigate({ url: "http://127.0.0.1:${pages.address().port}/" + n });
      seen.push(await ${read});
    }`;
  const first = await host.script(
    `${crawl('sdk.web.browser_evaluate({ function: "() => document.title" })')} null.x`,
  );
  expect(first.calls).toMatchObject([
    { outcome: "finished", count: 3 },
    { outcome: "finished", count: 3 },
  ]);

  const code = `${crawl("sdk.web.browser_snapshot()")} return seen.map((text) => /Heading \\d/.exec(text)[0])`;
  const { error } = await host.script(code, { resume: first.runId });
  expect(error.code).toBe("RESUME_DIVERGED");
  // The model does what the message says.
  const repeat = JSON.parse(/repeat: (\[.*?\])/.exec(error.message)[1]);
  const { value } = await host.script(code, { resume: first.runId, repeat });
  expect(value).toEqual(["Heading 1", "Heading 2", "Heading 3"]);
});
