// What a published site's scripts have in place of a server: the data that `script_data.py` wrote, and addresses.
// A page opened from disk can neither fetch nor import, so each piece is a classic script that calls `deliver`.

window.Published = (() => {
  const top = new URL("../../", document.currentScript.src);
  // The promise of each file's data, by its whole address.
  const loads = new Map();

  // `path` is from the top of the site. A load that failed is tried again when it is next asked for.
  function load(path) {
    const src = new URL(path, top).href;
    if (!loads.has(src)) loads.set(src, run(src));
    return loads.get(src);
  }

  function run(src) {
    return new Promise((resolve, reject) => {
      const script = Object.assign(document.createElement("script"), { src });
      const fail = () => {
        loads.delete(src);
        reject(new Error(`${src} could not be loaded.`));
      };
      script.addEventListener("error", fail);
      // A script that has run without delivering is not the site's.
      script.addEventListener("load", fail);
      script.addEventListener("delivered", ({ detail }) => {
        script.removeEventListener("load", fail);
        resolve(detail);
      });
      document.head.append(script);
    });
  }

  function deliver(data) {
    document.currentScript.dispatchEvent(new CustomEvent("delivered", { detail: data }));
  }

  // Markup from the data as nodes, with links that work from this page.
  function nodes(markup) {
    const template = document.createElement("template");
    template.innerHTML = markup;
    for (const link of template.content.querySelectorAll("a[href]")) {
      link.setAttribute("href", new URL(link.getAttribute("href"), top));
    }
    return template.content;
  }

  // So that the view can be shared, and Back returns to it.
  function setAddress(address) {
    try {
      history.replaceState(null, "", address);
    } catch {
      // Some browsers refuse for a file on disk, or when asked too often. The page is right all the same.
    }
  }

  return { load, deliver, nodes, setAddress };
})();
