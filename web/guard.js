// Runs before the app, in syntax that old browsers parse, to say why the app cannot start.
(() => {
  /** @param {string} message */
  function fail(message) {
    const place = document.getElementById("splash-message");
    if (!place || place.getAttribute("role")) return;
    place.setAttribute("role", "alert");
    place.textContent = message;
  }

  const isSingleFile = document.querySelector("meta[name=single-file]") !== null;
  const needs = ["WebAssembly", "Worker", "DecompressionStream", "HTMLDialogElement"];
  if (needs.some((name) => !Reflect.get(window, name)) || !Reflect.get(WebAssembly, "Tag")) {
    fail(
      "This browser is too old for Linreg, or has WebAssembly turned off. " +
        "Open the page in a current Chrome, Edge, Firefox or Safari.",
    );
  } else if (location.protocol === "file:" && !isSingleFile) {
    fail(
      "This page needs a web server. To work from a disk or a USB stick, " +
        "open linreg.html instead: it is in the same folder.",
    );
  }

  const incomplete = isSingleFile
    ? "This copy of Linreg is incomplete. Copy or download linreg.html again."
    : "Part of Linreg did not arrive. Check the connection, then reload the page.";
  // Once the app has drawn itself the splash is gone, and these do nothing.
  addEventListener("load", () => fail(incomplete));
  setTimeout(() => fail(incomplete), 30000);
})();
