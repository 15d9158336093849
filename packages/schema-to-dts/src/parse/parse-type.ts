import type { SchemaObject } from "../json-schema.js";
import { tokenize } from "./tokenize-type.js";

const MAX_LENGTH = 65_536;
const MAX_DEPTH = 40;

/** Stands for `undefined` and `void`, which JSON has only as an absent key or as null. */
const ABSENT: SchemaObject = { type: "null" };

const KEYWORDS = new Map<string, SchemaObject>([
  ["string", { type: "string" }],
  ["number", { type: "number" }],
  ["boolean", { type: "boolean" }],
  ["null", { type: "null" }],
  ["object", { type: "object" }],
  ["true", { const: true }],
  ["false", { const: false }],
  ["never", { not: {} }],
  ["any", {}],
  ["unknown", {}],
]);

/**
 * Reads a TypeScript type as JSON Schema. Gives undefined unless `source` is exactly one type that
 * describes JSON and names nothing but `Array`, `Record`, `Partial`, `Readonly` and an outer `Promise`.
 */
export function parseType(source: string): SchemaObject | undefined {
  if (source.length > MAX_LENGTH) return undefined;
  try {
    return new TypeParser(source).parse();
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

class TypeParser {
  readonly #tokens;
  #position = 0;
  #depth = 0;

  constructor(source: string) {
    this.#tokens = tokenize(source);
  }

  parse(): SchemaObject {
    const schema = this.#accept("Promise") ? this.#argument() : this.#union();
    if (this.#position < this.#tokens.length) throw new SyntaxError("Text after the type");
    return schema;
  }

  #union(): SchemaObject {
    if (++this.#depth > MAX_DEPTH) throw new SyntaxError("Nested too deeply");
    const members = this.#separated("|", () => {
      const parts = this.#separated("&", () => this.#postfix());
      return parts.length > 1 ? { allOf: parts } : (parts[0] ?? {});
    });
    this.#depth--;
    return unionOf(members);
  }

  #separated(operator: string, operand: () => SchemaObject): SchemaObject[] {
    this.#accept(operator);
    const operands = [operand()];
    while (this.#accept(operator)) operands.push(operand());
    return operands;
  }

  #postfix(): SchemaObject {
    this.#accept("readonly");
    let schema = this.#primary();
    for (let depth = this.#depth; this.#peek() === "[" && this.#peek(1) === "]"; depth++) {
      if (depth >= MAX_DEPTH) throw new SyntaxError("Nested too deeply");
      this.#position += 2;
      schema = { type: "array", items: schema };
    }
    return schema;
  }

  #primary(): SchemaObject {
    const token = this.#tokens[this.#position++];
    if (token?.value !== undefined) return { const: token.value };
    switch (token?.text) {
      case "{":
        return this.#object();
      case "[":
        return this.#tuple();
      case "(":
        return this.#before(")");
      case "undefined":
      case "void":
        return ABSENT;
      case "Array":
      case "ReadonlyArray":
        return { type: "array", items: this.#argument() };
      case "Readonly":
        return this.#argument();
      case "Partial": {
        const { required: _, ...optional } = this.#argument();
        if (optional.type !== "object") throw new SyntaxError("Partial of a non-object");
        return optional;
      }
      case "Record":
        this.#expect("<");
        return recordOf(this.#before(","), this.#before(">"));
    }
    const keyword = KEYWORDS.get(token?.text ?? "");
    if (!keyword) throw new SyntaxError("Not a self-contained type");
    return { ...keyword };
  }

  #object(): SchemaObject {
    const properties = new Map<string, SchemaObject>();
    const required: string[] = [];
    let others: SchemaObject | undefined;
    while (!this.#accept("}")) {
      const description = this.#tokens[this.#position]?.doc;
      if (this.#peek(1) !== ":" && this.#peek(1) !== "?") this.#accept("readonly");
      if (this.#accept("[")) {
        this.#key();
        this.#expect(":");
        const keys = this.#before("]");
        if (keys.type !== "string" && keys.type !== "number") throw new SyntaxError("Bad key type");
        this.#expect(":");
        others = this.#union();
      } else {
        const name = this.#key();
        const marked = this.#accept("?");
        this.#expect(":");
        const members = membersOf(this.#union());
        const present = members.filter((member) => member !== ABSENT);
        if (properties.has(name)) throw new SyntaxError("Repeated key");
        properties.set(name, { ...unionOf(present), ...(description && { description }) });
        if (!marked && present.length === members.length) required.push(name);
      }
      const separated = this.#accept(";") || this.#accept(",") || this.#peek() === "}";
      if (!separated && !this.#tokens[this.#position]?.startsLine)
        throw new SyntaxError("Expected ;");
    }
    const schema = { type: "object", properties: Object.fromEntries(properties), required };
    return others ? { ...schema, additionalProperties: others } : schema;
  }

  #tuple(): SchemaObject {
    const prefixItems: SchemaObject[] = [];
    let minItems = 0;
    let items: unknown = false;
    while (!this.#accept("]")) {
      if (items !== false) throw new SyntaxError("Elements after a rest element");
      const rest = this.#accept("...");
      let optional = false;
      if (this.#peek(1) === ":" || (this.#peek(1) === "?" && this.#peek(2) === ":")) {
        this.#key();
        optional = this.#accept("?");
        this.#expect(":");
      }
      const item = this.#union();
      if (rest) {
        if (!item.items || item.prefixItems) throw new SyntaxError("Rest of a non-array");
        items = item.items;
      } else {
        prefixItems.push(item);
        if (!optional && !this.#accept("?")) minItems = prefixItems.length;
      }
      if (this.#peek() !== "]") this.#expect(",");
    }
    return { type: "array", ...(prefixItems.length > 0 && { prefixItems, minItems }), items };
  }

  #key(): string {
    const token = this.#tokens[this.#position++];
    if (token?.value !== undefined) return String(token.value);
    if (!token?.isName) throw new SyntaxError("Expected a key");
    return token.text;
  }

  #argument(): SchemaObject {
    this.#expect("<");
    return this.#before(">");
  }

  #before(closer: string): SchemaObject {
    const schema = this.#union();
    this.#expect(closer);
    return schema;
  }

  #peek(ahead = 0): string | undefined {
    return this.#tokens[this.#position + ahead]?.text;
  }

  #accept(text: string): boolean {
    if (this.#peek() !== text) return false;
    this.#position++;
    return true;
  }

  #expect(text: string): void {
    if (!this.#accept(text)) throw new SyntaxError(`Expected ${text}`);
  }
}

function membersOf(schema: SchemaObject): SchemaObject[] {
  return Array.isArray(schema.anyOf) ? schema.anyOf : [schema];
}

function unionOf(alternatives: SchemaObject[]): SchemaObject {
  const members = alternatives.flatMap(membersOf);
  return members.length > 1 ? { anyOf: members } : (members[0] ?? { not: {} });
}

function recordOf(keys: SchemaObject, value: SchemaObject): SchemaObject {
  const members = membersOf(keys);
  if (members.some((key) => key.type === "string" || key.type === "number")) {
    return { type: "object", additionalProperties: value };
  }
  if (!members.every((key) => "const" in key)) throw new SyntaxError("Bad key type");
  const required = [...new Set(members.map((key) => String(key.const)))];
  // Each key repeats the value, so nested records would multiply.
  if (required.length * JSON.stringify(value).length > MAX_LENGTH)
    throw new SyntaxError("Too large");
  const properties = Object.fromEntries(required.map((name) => [name, value]));
  return { type: "object", properties, required };
}
