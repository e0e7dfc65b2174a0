// Ease for choosing pictures: a thumbnail and a caption for each, and any refusal before a slow upload.
// Without it, captions are added by editing afterwards.

(() => {
  // Drawn on a canvas, because the content security policy allows no picture from a blob's address.
  async function drawThumbnail(canvas, file) {
    const bitmap = await createImageBitmap(file).catch(() => null);
    if (!bitmap) return;
    const side = Math.min(bitmap.width, bitmap.height);
    const [left, top] = [(bitmap.width - side) / 2, (bitmap.height - side) / 2];
    canvas.getContext("2d").drawImage(bitmap, left, top, side, side, 0, 0, canvas.width, canvas.height);
    bitmap.close();
  }

  function rowFor(picker, input, file, index) {
    const row = picker.querySelector("template").content.firstElementChild.cloneNode(true);
    row.querySelector("[data-name]").textContent = file.name;
    row.querySelector("input").name = `${input.name}-new-${index}-caption`;
    drawThumbnail(row.querySelector("canvas"), file);
    return row;
  }

  function faultOf(picker, files) {
    const mostBytes = Number(picker.dataset.mostBytes);
    const tooLarge = files.find((file) => file.size > mostBytes);
    if (tooLarge) return `${tooLarge.name} is over ${mostBytes / 1024 ** 2} MB. Choose a smaller copy.`;
    const staying = picker.querySelectorAll("input[type=checkbox]:not(:checked)").length;
    const room = Math.max(0, Number(picker.dataset.most) - staying);
    if (files.length <= room) return "";
    return `There is room for ${room || "no"} more, and you have chosen ${files.length}.`;
  }

  function enable(picker) {
    const input = picker.querySelector("input[type=file]");

    function check() {
      input.setCustomValidity(faultOf(picker, [...input.files]));
      if (input.validationMessage) input.reportValidity();
    }

    function listChosen() {
      const files = [...input.files].slice(0, Number(picker.dataset.most));
      const rows = files.map((file, index) => rowFor(picker, input, file, index));
      picker.querySelector("[data-chosen]").replaceChildren(...rows);
    }

    // Photos from a phone can take a minute to send, and a browser gives little sign that they are on their way.
    const status = document.createElement("p");
    status.className = "help";
    status.role = "status";
    input.form.querySelector(".actions").after(status);
    input.form.addEventListener("submit", () => {
      status.textContent = input.files.length ? "Sending the pictures. Keep this page open." : "";
    });
    window.addEventListener("pageshow", () => status.replaceChildren());

    input.addEventListener("change", listChosen);
    picker.addEventListener("change", (event) => {
      if (event.target.type !== "text") check();
    });
    // After Back, a browser may have put the chosen files back.
    listChosen();
  }

  for (const picker of document.querySelectorAll(".photo-picker")) {
    enable(picker);
  }
})();
