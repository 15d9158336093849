// Function bodies whose answer in the sandbox must be the host's own. They use only what does not
// vary between versions of ICU, since a back end may bring its own.
// Those that return nothing must throw.
const DAY = "new Date(Date.UTC(2024, 1, 29, 15, 4, 5))";

export const SAME_AS_HOST: Record<string, string[]> = {
  URL: [
    `const u = new URL("../b c/./é?x=1&y=%20#h", "HTTPS://me:pw@München.example:443/a/z/");
     return [u, String(u), u.origin, u.host, u.port, u.pathname, u.search, u.hash, u.username]`,
    `const u = new URL("http://a.example"); u.port = 81; u.port = "x"; u.protocol = "https";
     u.pathname = "a b"; u.hash = "\\ud800"; u.hostname = "b.example"; return u.href`,
    `return [URL.canParse("x"), URL.canParse("x", "http://a.example"), new URL(new URL("a:b")).href]`,
    `new URL("no scheme")`,
    `new URL("http://a.example").href = "x"`,
  ],
  URLSearchParams: [
    `const u = new URL("http://a.example/?b=1&a=~ 2#h"), p = u.searchParams, seen = [u.href];
     p.append("c", "é&"); seen.push(u.href); p.sort(); u.pathname = "/p"; seen.push(u.search);
     u.search = "z=9"; seen.push([...p]); u.href = "http://b.example/?q"; seen.push(p.get("q"));
     p.delete("q"); return [seen, u, p === u.searchParams]`,
    `const p = new URLSearchParams("?a=1&a=2&b=%zz+%C3%A9&__proto__=x"), seen = [p.getAll("a")];
     p.set("a", null); p.forEach((value, name) => seen.push(name + value));
     return [seen, p.size, p.has("a", "1"), p.get("no"), [...p.keys()], [...p.values()], p + ""]`,
    `return [{ a: [1, 2], b: undefined }, new Map([["\\ud800", 1]]), new URLSearchParams("a=1")]
       .map((init) => String(new URLSearchParams(init)))`,
    `new URLSearchParams([["a"]])`,
  ],
  "TextEncoder and TextDecoder": [
    `return [...new TextEncoder().encode("é\\0😀\\ud800"), new TextEncoder().encode().length]`,
    `const bytes = new Uint8Array(6), { read, written } = new TextEncoder().encodeInto("aé😀", bytes);
     return [read, written, [...bytes]]`,
    `const bytes = Uint8Array.of(239, 187, 191, 97, 255, 226, 130);
     return [new TextDecoder().decode(bytes), new TextDecoder("utf8", { ignoreBOM: true }).decode(bytes.buffer),
       new TextDecoder("utf-16le").decode(new DataView(bytes.buffer, 3, 2)), new TextDecoder("latin1").encoding]`,
    `const decoder = new TextDecoder();
     return [...new TextEncoder().encode("\\ufeffé😀\\ufeff")].map((byte) => decoder.decode(Uint8Array.of(byte), { stream: true }))`,
    `const text = "a😀é".repeat(40000), bytes = new TextEncoder().encode(text);
     return [bytes.length, bytes.buffer.byteLength, new TextDecoder("utf-8", { fatal: true }).decode(bytes) === text]`,
    `new TextDecoder("utf-8", { fatal: true }).decode(Uint8Array.of(226, 130))`,
    `const decoder = new TextDecoder("utf-16le");
     return decoder.decode(Uint8Array.of(0, 216, 0, 216), { stream: true }) + decoder.decode(Uint8Array.of(0, 220))`,
    `new TextDecoder("no such encoding")`,
    `new TextDecoder().decode("text")`,
  ],
  "atob and btoa": [
    `return [btoa("hi"), btoa("\\0\\xff"), btoa(null), atob(" aG k"), atob("AP8=")]`,
    `const text = "\\0\\xffab".repeat(40000); return atob(btoa(text)) === text`,
    `btoa("€")`,
    `atob("a")`,
  ],
  structuredClone: [
    `const a = { list: [1, , -0], map: new Map(), set: new Set(), big: 1n, no: undefined };
     a.map.set(a, a.list); a.set.add(a); a.list.length = 5; const b = structuredClone(a);
     return [b !== a, b.list !== a.list, b.map.get(b) === b.list, b.set.has(b), Object.keys(b),
       Object.keys(b.list), b.list.length, Object.is(b.list[2], -0), typeof b.big]`,
    `const [date, never, pattern, error, boxed] = structuredClone([new Date(5), new Date(NaN), /a/gi,
       new RangeError("m", { cause: [1] }), Object("s")]);
     return [+date, String(never), String(pattern), error instanceof RangeError, error.message, error.cause, typeof boxed]`,
    `const { buffer } = Uint8Array.of(1, 2, 3, 4);
     const [a, b] = structuredClone([new Uint16Array(buffer, 2), new DataView(buffer, 1, 2)]);
     return [a.buffer === b.buffer, a.buffer !== buffer, a instanceof Uint16Array, [...a], b.byteOffset, b.byteLength]`,
    `const copy = structuredClone(JSON.parse('{"__proto__":{"x":1}}')); return [Object.keys(copy), "x" in copy]`,
    `const copy = structuredClone(new (class { a = 1; get b() { return 2 } })()); return [copy, copy.constructor.name]`,
    `structuredClone({ f() {} })`,
    `structuredClone([Symbol()])`,
    `structuredClone(Promise.resolve())`,
  ],
  "comparing and casing by locale": [
    `return ["b", "Z", "ä", "A", "a", "é", "10", "9", "\\ud800"].sort((a, b) => a.localeCompare(b, "en"))`,
    `return ["de", "sv"].map((locale) => ["z", "ä"].sort(new Intl.Collator(locale).compare))`,
    `const options = { numeric: true }, before = "10".localeCompare("9", "en", options);
     options.numeric = false; return [before, "10".localeCompare("9", "en", options)]`,
    `return Array.from({ length: 2000 }, (_, i) => "aÁbBñ"[i % 5] + ((i * 7919) % 300))
       .sort((a, b) => a.localeCompare(b, ["es"], { numeric: true, sensitivity: "base" }))`,
    `return ["I".toLocaleLowerCase("tr"), "i".toLocaleUpperCase("tr"), "Iß".toLocaleUpperCase("en"), "É".toLocaleLowerCase()]`,
    `"a".localeCompare("b", "not a locale")`,
  ],
  toLocaleString: [
    `return [1234567.891, -0, NaN, -Infinity, 2n ** 70n, [1234.5, null, 1e4], Float64Array.of(1e4)]
       .map((value) => value.toLocaleString("de-DE"))`,
    `return (1234.5).toLocaleString("en-US", { style: "currency", currency: "USD", notation: undefined })`,
    `return ["toLocaleString", "toLocaleDateString", "toLocaleTimeString"].flatMap((method) =>
       [{}, { month: "long" }, { hour: "2-digit" }].map((options) =>
         ${DAY}[method]("de-DE", { ...options, timeZone: "Asia/Tokyo" })))`,
    `return new Date(NaN).toLocaleDateString()`,
    `${DAY}.toLocaleDateString("en", { timeStyle: "short" })`,
    `${DAY}.toLocaleString("en", { timeZone: "Nowhere" })`,
    `(1).toLocaleString("en", { style: "currency" })`,
  ],
  Intl: [
    `const format = Intl.NumberFormat("en", { notation: "compact" });
     return [[1500, 2e6, 10n, "3000", undefined].map(format.format), format.formatToParts(-1500),
       format.resolvedOptions().notation, format instanceof Intl.NumberFormat, String(format)]`,
    `const format = new Intl.DateTimeFormat("en-US", { dateStyle: "long", timeZone: "UTC" });
     return [[${DAY}, 0].map(format.format), format.formatToParts(${DAY}), format.format() === format.format(Date.now())]`,
    `return [new Intl.RelativeTimeFormat("en", { numeric: "auto" }).format(-1, "day"),
       new Intl.RelativeTimeFormat("en").format(-0, "days"), new Intl.ListFormat("en").format(new Set("ab\\ud800")),
       new Intl.PluralRules("en", { type: "ordinal" }).select(22), new Intl.DisplayNames("en", { type: "region" }).of("DE"),
       new Intl.DisplayNames("en", { type: "region", fallback: "none" }).of("AA") === undefined]`,
    `const text = "Hi, 👨‍👩‍👧 it's 3.5. ".repeat(300) + "a".repeat(5000) + " end";
     return ["grapheme", "word", "sentence"].map((granularity) => {
       const segments = new Intl.Segmenter("en", { granularity }).segment(text);
       return [Array.from(segments, (part) => [part.index, part.isWordLike]), segments.containing(5).segment];
     })`,
    `const locale = new Intl.Locale("de", { region: "CH" });
     return [locale.language, String(locale.maximize()), (0.5).toLocaleString(locale),
       Intl.getCanonicalLocales(["EN-us"]), Intl.Collator.supportedLocalesOf(["de", "zz"])]`,
    `new Intl.DateTimeFormat().format(new Date(NaN))`,
    `new Intl.NumberFormat("en", { maximumFractionDigits: 1000 })`,
    `new Intl.ListFormat().format([1])`,
  ],
};
