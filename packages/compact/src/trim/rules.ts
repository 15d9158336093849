import { isRecord, type JsonRecord } from "../json.js";
import type { KeyRole } from "./key-roles.js";
import { describeOwner, isApiLink, isApiRelation, isLink, type LinkOwner } from "./links.js";

export type Rule = "nulls" | "empty" | "links" | "avatars" | "bookkeeping";

/** Where an object is. */
export interface Place {
  /** The key that holds it. Undefined at the root and for an element of an array. */
  key: string | undefined;
  depth: number;
  inList: boolean;
}

export interface RuleContext {
  roleOf(key: string): KeyRole;
  keep: Set<string>;
}

const BOOKKEEPING = new Set(["managedFields", "kubectl.kubernetes.io/last-applied-configuration"]);

/** For each of `keys`, the rule by which that field of `record` is noise, if there is one. */
export function noiseIn(
  record: JsonRecord,
  keys: string[],
  place: Place,
  { roleOf, keep }: RuleContext,
): (Rule | undefined)[] {
  const identified = keys.some((key) => roleOf(key).identity && !isEmpty(record[key]));
  const largestImage = keys.reduce((max, key) => Math.max(max, roleOf(key).imageSize), 0);
  const inLinkGroup = place.key !== undefined && roleOf(place.key).linkGroup;
  // Avatars go only from nested objects, such as an `author`. Near the root they may be the answer.
  const isNested = place.depth > 1 && place.key !== undefined;
  let owner: LinkOwner | undefined;
  const describe = () => (owner ??= describeOwner(record));

  const holdsOnly = (value: unknown, test: (member: unknown, key: string) => boolean) =>
    isRecord(value) && Object.keys(value).every((key) => !keep.has(key) && test(value[key], key));

  function isApiLinkGroup(value: unknown, inHal: boolean): boolean {
    const isRelation = (link: unknown, rel: string) => isApiRelation(roleOf(rel), link, inHal);
    if (!Array.isArray(value)) return holdsOnly(value, isRelation);
    return value.every(
      (link) => isRecord(link) && typeof link.rel === "string" && isRelation(link, link.rel),
    );
  }

  return keys.map((key) => {
    const role = roleOf(key);
    const value = record[key];
    if (role.paging) return undefined;
    if (isEmpty(value)) {
      // `{ type: "date", date: null }` is a tagged value, and the tag needs its field.
      if ((role.answer && !place.inList) || record.type === key) return undefined;
      if (value === null) return "nulls";
      return role.emptyIsSetting ? undefined : "empty";
    }
    if (BOOKKEEPING.has(key)) return "bookkeeping";
    if (key === "annotations" && holdsOnly(value, (_, name) => BOOKKEEPING.has(name))) {
      return "bookkeeping";
    }
    if (role.imageSize > 0 && role.imageSize < largestImage && isLink(value)) return "avatars";
    if (role.avatar && isNested && (isLink(value) || holdsOnly(value, isLink))) return "avatars";
    if (inLinkGroup)
      return isApiRelation(role, value, place.key === "_links") ? "links" : undefined;
    if (!identified) return undefined;
    const isNoise = role.linkGroup
      ? isApiLinkGroup(value, key === "_links")
      : isApiLink(role, value, describe);
    return isNoise ? "links" : undefined;
  });
}

function isEmpty(value: unknown): boolean {
  if (Array.isArray(value)) return value.length === 0;
  if (!isRecord(value)) return value === null || value === "";
  for (const _ in value) return false;
  return true;
}
