// The backup form is answered with a file, so the page stays as it was. This clears what would otherwise linger on it.

(() => {
  // Long enough for the second half of a double tap, which would be told that the field is empty.
  const FORGET_AFTER_MS = 1000;
  const form = document.getElementById("download-backup");

  function tidyUp() {
    for (const fault of form.querySelectorAll(".fault")) {
      fault.remove();
    }
    form.password.removeAttribute("aria-invalid");
    form.password.removeAttribute("aria-describedby");
    document.getElementById("download-status").textContent =
      "The file will appear among your browser's downloads.";
    // Left in the field, the password would give a backup to whoever next sits at this computer.
    setTimeout(() => form.reset(), FORGET_AFTER_MS);
  }

  form.addEventListener("submit", tidyUp);
})();
