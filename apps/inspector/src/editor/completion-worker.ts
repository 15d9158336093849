import { languageService } from "./language-service.js";

type Ask = MessageEvent<{ method: keyof typeof languageService; args: unknown[] }>;

addEventListener("message", ({ data: { method, args }, ports: [reply] }: Ask) => {
  let answer: unknown;
  try {
    answer = Reflect.apply(languageService[method], undefined, args);
  } finally {
    reply?.postMessage(answer);
  }
});
