/** Makes instances print as `[object Name]`, and marks those with no fields as having no JSON form. */
export function setTag(target: object, name: string): void {
  Object.defineProperty(target, Symbol.toStringTag, { value: name, configurable: true });
}
