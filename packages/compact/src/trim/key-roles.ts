/** What a field's name says about its value. */
export interface KeyRole {
  /** Says where the next page is, or that there is none. */
  paging: boolean;
  /** As a link's relation, the first or last page. */
  endPage: boolean;
  /** Names its object, so that a link is not the only way to find it again. */
  identity: boolean;
  /** Conventionally holds the answer itself. */
  answer: boolean;
  /** Reports on a response, and is no part of the answer. */
  envelope: boolean;
  /** `{}` here is a setting, not an absence: an empty selector matches everything. */
  emptyIsSetting: boolean;
  /** `self` points at its own object, `bare` may point anywhere, `relation` at a related one. */
  link: "self" | "bare" | "relation" | undefined;
  /** Holds links by relation, as HAL's `_links` does. */
  linkGroup: boolean;
  /** A link that a person opens, a file, or an address that somebody configured. */
  wantedLink: boolean;
  avatar: boolean;
  /** The 48 of `image_48`, one of several sizes of a picture; otherwise 0. */
  imageSize: number;
}

const anyWord = (words: string) => new RegExp(`(?:^|_)(?:${words})(?:_|$)`);

const PAGING = anyWord(
  "next[a-z]*|prev|previous|cursors?|continue|continuation|marker|offset|bookmark|paging|pagination|" +
    "has_more|(?:page|sync|scroll|resume)_(?:token|id|info)|(?:delta|last|first)_(?:link|page)|" +
    "last_evaluated_key|starting_after|ending_before",
);
const IDENTITY = /^_?(?:id|uid|uuid|guid|gid|sid|sha|key|name|login|slug|number)$|_(?:id|sha)$/;
const ANSWER = /^(?:data|results?|items|rows|records|values?|hits|matches|entries|nodes|edges)$/;
const ENVELOPE = anyWord(
  "ok|success|status|total|count|page|limit|size|meta|metadata|object|kind|version|query|took",
);
const WANTED_LINK = anyWord(
  "html|web|webui|dashboard|approve|browser?|permalink|alternate|public|share|view|download|raw|file|attachment|" +
    "content|media|image|photo|video|audio|thumbnail|pdf|tarball|zipball|artifact|archive_download|" +
    "docs?|documentation|help|homepage|website|details|target|external|source|" +
    "callback|webhook|redirect|return|endpoint|base|api|server|request|proxy|auth|authorization|" +
    "token|login|checkout|invoice|receipt|clone|upload",
);

/** A response repeats a few keys many times. */
export function createRoleCache(): (key: string) => KeyRole {
  const roles = new Map<string, KeyRole>();
  return (key) => {
    let role = roles.get(key);
    if (!role) {
      role = roleOf(key);
      roles.set(key, role);
    }
    return role;
  };
}

function roleOf(key: string): KeyRole {
  const words = key
    .slice(0, 100)
    .replace(/([a-z\d])([A-Z])/g, "$1_$2")
    .replace(/[^A-Za-z\d]+/g, "_")
    .toLowerCase();
  return {
    paging: PAGING.test(words) || /^(?:after|before)$/.test(words),
    endPage: words === "first" || words === "last",
    imageSize: Number(/^image_(\d{2,4})$/.exec(words)?.[1] ?? 0),
    identity: IDENTITY.test(words),
    answer: ANSWER.test(words),
    envelope: ENVELOPE.test(words),
    emptyIsSetting: /selector$|^empty_|^(?:permissions|filter)$/.test(words),
    // A name in capitals is an environment variable.
    link: /[a-z]/.test(key) ? linkKind(words) : undefined,
    linkGroup: /^_?links$|^(?:subresource_uris|_expandable)$/.test(words),
    wantedLink: WANTED_LINK.test(words),
    avatar: /^(?:author_|user_|profile_)?(?:avatar|gravatar|icon)s?(?:_urls?)?$/.test(words),
  };
}

function linkKind(words: string): KeyRole["link"] {
  if (/^(?:self(?:_link|_url|_uri)?|resource_uri|_odata_(?:context|edit_link))$/.test(words)) {
    return "self";
  }
  if (/^(?:url|uri|href)$/.test(words)) return "bare";
  return /_(?:url|uri|href|link)$/.test(words) ? "relation" : undefined;
}
