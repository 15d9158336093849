import { entry, list, text, unpack } from "./wire.js";

type Options = Record<string, unknown>;
type Create = (locales: string[], options: Options) => object;

const MAX_SPEC_CHARACTERS = 4000;
const MAX_CACHED = 64;
/**
 * V8 does not count a formatter's native memory, so it would let thousands of dropped ones pile up.
 * It does count a buffer, which costs nothing while it is untouched.
 */
const BALLAST_BYTES = 256 * 1024;

const DATE_FIELDS = ["weekday", "year", "month", "day"];
const TIME_FIELDS = ["dayPeriod", "hour", "minute", "second", "fractionalSecondDigits"];
const DATE_DEFAULTS = { year: "numeric", month: "numeric", day: "numeric" };
const TIME_DEFAULTS = { hour: "numeric", minute: "numeric", second: "numeric" };

/** A reusable formatter that does what one of Date's methods does, which makes one for each call. */
function dateMethod(fields: string[], defaults: Options, refused?: string): Create {
  return (locales, options) => {
    if (refused && options[refused] !== undefined)
      throw new TypeError(`Invalid option : ${refused}`);
    const isChosen = [...fields, "dateStyle", "timeStyle"].some(
      (key) => options[key] !== undefined,
    );
    return new Intl.DateTimeFormat(locales, isChosen ? options : { ...options, ...defaults });
  };
}

const KINDS = {
  Collator: (locales, options) => new Intl.Collator(locales, options),
  DateTimeFormat: (locales, options) => new Intl.DateTimeFormat(locales, options),
  DisplayNames: (locales, options) => Reflect.construct(Intl.DisplayNames, [locales, options]),
  ListFormat: (locales, options) => new Intl.ListFormat(locales, options),
  Locale: ([tag = ""], options) => new Intl.Locale(tag, options),
  NumberFormat: (locales, options) => new Intl.NumberFormat(locales, options),
  PluralRules: (locales, options) => new Intl.PluralRules(locales, options),
  RelativeTimeFormat: (locales, options) => new Intl.RelativeTimeFormat(locales, options),
  Segmenter: (locales, options) => new Intl.Segmenter(locales, options),
  toLocaleString: dateMethod([...DATE_FIELDS, ...TIME_FIELDS], {
    ...DATE_DEFAULTS,
    ...TIME_DEFAULTS,
  }),
  toLocaleDateString: dateMethod(DATE_FIELDS, DATE_DEFAULTS, "timeStyle"),
  toLocaleTimeString: dateMethod(TIME_FIELDS, TIME_DEFAULTS, "dateStyle"),
} satisfies Record<string, Create>;

export type FormatterKind = keyof typeof KINDS;

/** A spec is the JSON text of a kind, a list of locales, and each option's name and packed value. */
export function readSpec(spec: unknown): { kind: string; locales: string[]; options: Options } {
  if (text(spec).length > MAX_SPEC_CHARACTERS) {
    throw new RangeError(`Locales and options are over ${MAX_SPEC_CHARACTERS} characters long`);
  }
  const [kind, locales, ...fields] = list(JSON.parse(text(spec)));
  const options: Options = Object.create(null);
  for (let i = 0; i < fields.length; i += 2) options[text(fields[i])] = unpack(fields[i + 1]);
  return { kind: text(kind), locales: list(locales).map(text), options };
}

/** Returns a function that gives the formatter for a spec. Formatters never change once made. */
export function createFormatterCache(): (spec: unknown) => object {
  const cache = new Map<unknown, { formatter: object; ballast: ArrayBuffer }>();
  return (spec) => {
    const cached = cache.get(spec);
    if (cached) return cached.formatter;
    const { kind, locales, options } = readSpec(spec);
    const formatter = entry<Create>(KINDS, kind)(locales, options);
    if (cache.size === MAX_CACHED) cache.delete(cache.keys().next().value);
    cache.set(spec, { formatter, ballast: new ArrayBuffer(BALLAST_BYTES) });
    return formatter;
  };
}
