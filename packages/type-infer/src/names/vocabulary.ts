import { loadDictionaries } from "#dictionaries";

export const wordSet = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s+/));

let dictionaries: string[][] | undefined;

/** What programmers write and dictionaries leave out. */
const JARGON = wordSet(`
  ack acl addr admin ai algo alt amd amt analytics api app arg arr asc assignee async attr aud auth
  auto autocomplete avatar avg aws backend baz bbox bcc bg bigint bio blockquote blog bool boolean
  bot breadcrumb btn bulleted callback callout cancelled cc cdn cfg changelog charset checkbox
  checklist checksum ci cid cidr cli cmd cnt col committer cond conf config conn coord cors cpu cron
  css csv ctime ctx dataset datasource datatype datetime db def del dep desc dest dev diff dir dist
  dns doc dropdown dst elem emoji endpoint enum env err errno etag eur exec exp expr ext favicon
  filename filepath filesystem fmt fn foo fqdn frontend func gb gbp geo gid git gpu grpc gte guid gzip
  hashtag homepage hostname href html http https iat id idx img impl inbox info init inline int io ip
  ipv iso iss js json jsonrpc jwt kb keyword lang lat len lib lifecycle linux lng loc localhost
  login logout lon lte markdown max mb md mem meta metadata middleware mimetype min misc mrr ms msg
  mtime multi multiline multiselect mutex namespace nano nav ns num oauth obj offline ok oneof
  onboarding online op org os param passwd pct pdf permalink pid pkg playlist plugin png pos postcode
  pre prefetch prerelease prev proc proto pty qty qux readme readonly ref regex regexp repo req res
  resp rgb rollout rollup rpc rss runtime saml sdk sec semver seq sha shasum sid signup sitemap sku
  sms sql src ssh ssl sso stat stderr stdin stdout str struct sub subdomain subnet subtask subtitle
  subtotal subtype svc svg sys tarball tcp temp textarea timeline timeout timestamp timezone tls tmp
  todo toolbar tooltip trialing ts ttl tx txn txt typename tz udp ui uid uncollectible unix
  unpublished unsubscribed unverified upsert uptime uri url usd username utc util uuid val var ver
  viewport vm vpc webhook website websocket wiki wip workflow workspace xml yaml yml zipcode download
`);

/** Dictionary words that, in data, are more often a person or a password. */
const PERSONAL = wordSet(`
  amber autumn baker bill bob brook carol chase chuck cliff cook cooper crystal daisy dawn dean don
  dragon drew earl eve faith fern frank ginger grace guy harry hazel heather holly hope hunter iris
  ivy jack jade jay joy ken lance lily mark martin mason melody mike miller monkey nick olive pat
  pearl penny peter princess ray rob robin rod rose ruby sally sandy smith sue sunshine swordfish
  victor violet wade
`);

/** Frequent given names and surnames. A key with one of them in it is about somebody. */
export const NAMES = wordSet(`
  aaron adam ahmed aisha alex alexander ali alice amanda amy ana andrea andrew angela ann anna anne
  anthony barbara ben bob brian carlos carol charles charlie chen chloe chris daniel dave david
  diana doe edward elena elizabeth emily emma eric erin ethan fatima garcia george hannah hans helen
  henry isabella ivan jacob james jane jason jennifer jessica jim joe john johnson jones jose joseph
  juan julia karen kate kevin kim laura lee liam linda lisa lucas lucy luis mallory maria marie mary
  matt matthew mia michael mike mohammed muhammad nancy nguyen noah olga oliver olivia omar oscar
  patel patricia paul pedro peggy peter pierre priya rachel raj richard robert ryan sara sarah scott
  smith sofia sophia sophie steve steven susan thomas tim tom trent walter wang william yuki zoe
`);

function inSorted(list: string[], word: string): boolean {
  let low = 0;
  let high = list.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((list[middle] as string) < word) low = middle + 1;
    else high = middle;
  }
  return list[low] === word;
}

/** Whether a lower-case word is public vocabulary, so that keeping it gives nothing away. */
export function isCommonWord(word: string): boolean {
  if (word.length === 1 || JARGON.has(word)) return true;
  if (word.endsWith("s") && JARGON.has(word.slice(0, -1))) return true;
  dictionaries ??= loadDictionaries();
  return !PERSONAL.has(word) && dictionaries.some((list) => inSorted(list, word));
}

const LOWER_CASE = /^[a-z]+$/;
const ASCII = /^[ -~]*$/;
const ASCII_WORD = /[A-Z]{2,}s?(?![a-z])|[A-Z]?[a-z]+|[A-Z]/g;
// Matches the same words and more, but takes long to compile.
const WORD = /\p{Lu}{2,}s?(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lm}\p{Lo}\p{M}]+|\p{Lu}/gu;

/** `htmlURL`, `html_url` and `HTML-URL2` all give `html`, `url`. */
export function wordsOf(name: string): string[] {
  if (LOWER_CASE.test(name)) return [name];
  return (name.match(ASCII.test(name) ? ASCII_WORD : WORD) ?? []).map((word) => word.toLowerCase());
}

/** Remembers answers for short texts, which repeat; starts afresh when full. */
export function memoize<T>(compute: (text: string) => T): (text: string) => T {
  const answers = new Map<string, T>();
  return (text) => {
    if (text.length > 64) return compute(text);
    let answer = answers.get(text);
    if (answer === undefined) {
      answer = compute(text);
      if (answers.size >= 20_000) answers.clear();
      answers.set(text, answer);
    }
    return answer;
  };
}
