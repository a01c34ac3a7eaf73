// A browser may print the address in the margin, and this one leads to the answers. So it steps aside meanwhile.

const address = document.baseURI;
const home = document.querySelector(".brand").href;

addEventListener("beforeprint", () => history.replaceState(null, "", home));
addEventListener("afterprint", () => history.replaceState(null, "", address));
