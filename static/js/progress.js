// The page of a long job: it asks again until the result is ready. Only a server shows it.

import { fetchPage, swap } from "./pages.js";

const pause = () => new Promise((resolve) => setTimeout(resolve, 2000));

// The server holds each request for a second, or until it has the result.
for (;;) {
  const page = await fetchPage(document.baseURI).catch(pause);
  if (page?.status === 202) swap(page.document);
  else if (page) break;
}
location.reload();
