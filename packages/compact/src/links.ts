import { isRecord, type JsonRecord } from "./json.js";
import type { KeyRole } from "./key-roles.js";

const MAX_LINK_LENGTH = 2048;
const LINK = /^(?:https?:\/\/|\/)\S*$/;
const API = /^https?:\/\/(?:[^/]*[.-])?(?:api|graph)[.-]|\/(?:_?apis?|rest|wp-json)\/|^\/v\d+\//;
/** RFC 6570 operators. A plain `{name}` is also how people write tile and route patterns. */
const TEMPLATE = /\{[/?&+#][\w,*]+\}/;
/** A signed link cannot be rebuilt from ids, and a file is content. */
const IRREPLACEABLE =
  /[?&][\w-]*(?:sig|signature|token|secret|key)=|\/download\b|\.(?:png|jpe?g|gif|svg|webp|pdf|zip|gz|tgz|csv|mp[34]|html?)(?:$|[?#])/i;

export function isLink(value: unknown): value is string {
  return typeof value === "string" && value.length <= MAX_LINK_LENGTH && LINK.test(value);
}

/** Whether a field of an identified `owner` is a link that only an API client would follow. */
export function isApiLink(role: KeyRole, value: unknown, owner: JsonRecord): boolean {
  if (!role.link || !isLink(value)) return false;
  if (TEMPLATE.test(value)) return true;
  if (role.wantedLink || IRREPLACEABLE.test(value)) return false;
  if (role.link === "self") return true;
  if (!API.test(value)) return false;
  // A bare `url` is as often the data itself: a search hit, a request, a webhook's target.
  return role.link === "relation" || pointsAtOwner(value, owner);
}

function pointsAtOwner(link: string, owner: JsonRecord): boolean {
  const last = link
    .replace(/(?:\.json|\/)?(?:\?.*)?$/, "")
    .split("/")
    .at(-1);
  for (const key in owner) {
    const value = owner[key];
    if (typeof value !== "object" && String(value) === last) return true;
  }
  return isLink(owner.html_url);
}

/** Whether a member of `_links` or `links` is one that only an API client would follow. */
export function isApiRelation(role: KeyRole, value: unknown, inHal: boolean): boolean {
  if (role.wantedLink) return false;
  const href = isRecord(value) ? value.href : value;
  if (!isLink(href) || IRREPLACEABLE.test(href)) return false;
  return inHal || role.link === "self" || API.test(href) || TEMPLATE.test(href);
}
