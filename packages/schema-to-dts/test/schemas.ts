export const string = { type: "string" };
export const number = { type: "number" };
export const array = (items) => ({ type: "array", items });

/** An object whose properties are all required, unless `required` says otherwise. */
export const object = (properties, required = Object.keys(properties)) => ({
  type: "object",
  properties,
  required,
});

export const tool = (name, inputSchema: unknown = object({}), more = {}) => ({
  name,
  inputSchema,
  ...more,
});

/** Enough other tools that the declarations take their long-list form. */
export const filler = Array.from({ length: 20 }, (_, i) => tool(`other${i}`));

export const count = (text: string, part: string) => text.split(part).length - 1;

export function nested(depth, wrap, innermost: unknown = string) {
  let schema = innermost;
  for (let i = 0; i < depth; i++) schema = wrap(schema, i);
  return schema;
}
