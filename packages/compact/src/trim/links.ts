import { isRecord, type JsonRecord } from "../json.js";
import type { KeyRole } from "./key-roles.js";

const MAX_LINK_LENGTH = 2048;
const LINK = /^(?:https?:\/\/|\/)\S*$/;
const API = /^https?:\/\/(?:[^/]*[.-])?(?:api|graph)[.-]|\/(?:_?apis?|rest|wp-json)\/|^\/v\d+\//;
/** RFC 6570 operators. A plain `{name}` is also how people write tile and route patterns. */
const TEMPLATE = /\{[/?&+#][\w,*]+\}/;
/** A signed link or a page of a list cannot be rebuilt from ids, and a file is content. */
const IRREPLACEABLE =
  /[?&][\w$%[-]*(?:sig|signature|token|secret|key|cursor|page|offset|after)[\w%\]]{0,20}=|\/download\b|\.(?:png|jpe?g|gif|svg|webp|pdf|zip|gz|tgz|csv|mp[34]|html?)(?:$|[?#])/i;

export function isLink(value: unknown): value is string {
  return typeof value === "string" && value.length <= MAX_LINK_LENGTH && LINK.test(value);
}

/** What an object's other fields say about its links. */
export interface LinkOwner {
  /** The values that a link to the object might hold. */
  scalars: Set<string>;
  apiLinks: number;
  hasWebPage: boolean;
}

export function describeOwner(owner: JsonRecord): LinkOwner {
  const scalars = new Set<string>();
  let apiLinks = 0;
  for (const value of Object.values(owner)) {
    if (isLink(value)) apiLinks += Number(API.test(value));
    else if (typeof value === "string" || typeof value === "number") scalars.add(String(value));
  }
  return { scalars, apiLinks, hasWebPage: isLink(owner.html_url ?? owner.web_url) };
}

/** Whether a field of an object that has an id is a link that only an API client would follow. */
export function isApiLink(role: KeyRole, value: unknown, owner: () => LinkOwner): boolean {
  if (!role.link || !isLink(value) || IRREPLACEABLE.test(value)) return false;
  if (TEMPLATE.test(value)) return true;
  if (role.wantedLink) return false;
  if (role.link === "self") return true;
  if (!API.test(value)) return false;
  // An API address can also be the data, as in a search hit. Its object must give a further sign.
  const { scalars, apiLinks, hasWebPage } = owner();
  const segments = value.replace(/(?:\.json|\/)?(?:\?.*)?$/, "").split("/");
  if (role.link === "bare") return hasWebPage || apiLinks > 2 || scalars.has(segments.at(-1) ?? "");
  return hasWebPage || apiLinks > 1 || segments.some((segment) => segment && scalars.has(segment));
}

/** Whether a member of `_links` or `links` is one that only an API client would follow. */
export function isApiRelation(role: KeyRole, value: unknown, inHal: boolean): boolean {
  if (role.wantedLink || role.paging || role.endPage) return false;
  // WordPress wraps each link in a list.
  const links = Array.isArray(value) ? value : [value];
  return links.every((link) => {
    const href = isRecord(link) ? link.href : link;
    if (!isLink(href) || IRREPLACEABLE.test(href)) return false;
    if (isRecord(link) && link.type === "text/html") return false;
    return (
      (inHal && role.link === "self") ||
      API.test(href) ||
      TEMPLATE.test(href) ||
      (inHal && href.startsWith("/"))
    );
  });
}
