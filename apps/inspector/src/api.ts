/** The sign-in form writes it. */
const SESSION = "mcp-script-session";

interface RequestOptions {
  method?: "POST" | "DELETE";
  body?: object;
  signal?: AbortSignal;
}

/** Rejects with the server's own message. Without a session, it leaves for the sign-in form. */
export async function request<T>(
  path: string,
  { method, body, signal }: RequestOptions = {},
): Promise<T> {
  const response = await fetch(`api/v1/inspector/${path}`, {
    method,
    signal,
    body: JSON.stringify(body),
    headers: { Authorization: `Bearer ${localStorage.getItem(SESSION)}` },
  });
  if (response.status === 401) {
    showSignIn();
    throw new Error("You are signed out.");
  }
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error.message);
  return answer;
}

export async function signOut(): Promise<void> {
  // A server that cannot be reached has lost its sessions anyway, or will when it restarts.
  await request("session", { method: "DELETE" }).catch(() => {});
  localStorage.removeItem(SESSION);
  showSignIn();
}

function showSignIn(): void {
  location.replace(`./?sign-in${location.hash}`);
}
