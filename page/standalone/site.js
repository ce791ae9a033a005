// The page as the static site runs it: kept for use offline, and told of a new version.

import "../src/main.js";

import { button } from "../src/dom.js";
import { announce } from "../src/notices.js";

// Browsers offer none over plain HTTP, where the page works without.
if ("serviceWorker" in navigator) {
  const { serviceWorker } = navigator;
  let isKept = serviceWorker.controller !== null;
  serviceWorker.addEventListener("controllerchange", () => {
    const reload = button("Reload", {}, () => location.reload());
    if (isKept) announce("A new version is ready. Your battle will still be here.", reload);
    isKept = true;
  });
  serviceWorker.register("service-worker.js").then((registration) => {
    // An installed page may stay open for weeks. Offline, there is nothing to learn.
    document.addEventListener("visibilitychange", () => registration.update().catch(() => {}));
  });
}
