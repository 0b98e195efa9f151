// Sends files between the browser and one ddlab board.
//
// ipywidgets' own FileUpload sends a file before anyone has seen its size, which can break the
// connection, and its messages differ between front ends. These are plain JSON.

function upload(model) {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  input.onchange = () => {
    const [file] = input.files;
    if (!file) return;
    const send = (content) => model.send({ name: file.name, size: file.size, content });
    if (file.size > model.get("most_bytes")) return send(null);
    const reader = new FileReader();
    reader.onload = () => send(reader.result.split(",")[1] ?? "");
    reader.onerror = () => send(null);
    reader.readAsDataURL(file);
  };
  input.click();
}

function download({ name, text }) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export default {
  async render({ model, el }) {
    const inbox = await model.widget_manager.get_model(model.get("inbox_id"));
    let asked = false; // A board may be on show twice, and only the one clicked should download.
    const clicked = ({ target, detail }) => {
      if (!target.closest || target.closest(".dd-root") !== el.closest(".dd-root")) return;
      if (target.closest(".dd-upload") && detail < 2) upload(model);
      if (target.closest(".dd-download")) asked = true;
    };
    const received = (file) => {
      if (asked) download(file);
      asked = false;
    };
    document.addEventListener("click", clicked, true);
    inbox.on("msg:custom", received);
    el.dataset.ddListening = ""; // Until now the style sheet has dimmed the buttons.
    return () => {
      document.removeEventListener("click", clicked, true);
      inbox.off("msg:custom", received);
    };
  },
};
