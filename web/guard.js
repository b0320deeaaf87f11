// Runs before the app, in syntax that old browsers parse, to say why the app cannot start.
(() => {
  /** @param {string} message @param {boolean} mayPass Whether another try could go better. */
  function fail(message, mayPass) {
    // The app removes this element as soon as its script runs.
    const place = document.getElementById("splash-message");
    if (!place || place.getAttribute("role")) return;
    place.setAttribute("role", "alert");
    place.textContent = message;
    if (!mayPass) return;
    const button = document.createElement("button");
    button.textContent = "Try again";
    button.onclick = () => location.reload();
    place.after(button);
  }

  const isSingleFile = document.querySelector("meta[name=single-file]") !== null;
  const isOnDisk = location.protocol === "file:";
  const needs = ["WebAssembly", "Worker", "DecompressionStream", "ToggleEvent"];
  if (needs.some((name) => !Reflect.get(window, name)) || !Reflect.get(WebAssembly, "Tag")) {
    fail(
      "This browser is too old for Linreg, or has WebAssembly turned off. " +
        "Open the page in a current Chrome, Edge, Firefox or Safari.",
      false,
    );
  } else if (isOnDisk && !isSingleFile) {
    fail(
      "This page needs a web server. To work from a disk or a USB stick, " +
        "open linreg.html instead: it is in the same folder.",
      false,
    );
  }

  const incomplete = isOnDisk
    ? "This copy of Linreg is incomplete. Copy or download linreg.html again."
    : "Part of Linreg did not arrive. Check the connection, then try again.";
  addEventListener("error", (event) => fail(`Linreg could not start: ${event.message}`, true));
  // By now every script that arrived has run, however slow the line.
  addEventListener("load", () => fail(incomplete, true));
})();
