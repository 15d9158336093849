/** JSON-RPC's code for an error of the server's own. */
const SERVER_ERROR = -32000;

export function httpError(status: number, message: string, code = SERVER_ERROR): Response {
  return Response.json({ jsonrpc: "2.0", id: null, error: { code, message } }, { status });
}
