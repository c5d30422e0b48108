// Tells a browser that is too old for the page so. It is written for any browser to run.

(function () {
  var isRecent =
    window.HTMLDialogElement && window.OffscreenCanvas && window.BroadcastChannel &&
    window.DecompressionStream && window.CSS && CSS.supports("container-type", "inline-size");
  if (isRecent) return;
  document.getElementById("storage-trouble").textContent =
    "This browser is too old for sudokulens. Update it, or try another. " +
    "Games that it has stored are left as they are.";
})();
