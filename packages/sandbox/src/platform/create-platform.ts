/**
 * Answers the guest's requests for what its engine lacks, from this thread's own standard library.
 * Takes and returns JSON text.
 */
export function createPlatform(): (request: string) => string {
  return (request) => JSON.stringify(request === '["randomUUID"]' ? crypto.randomUUID() : null);
}
