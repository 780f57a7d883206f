// A notebook's link saves the file, where a browser would show its JSON.
for (const link of document.querySelectorAll('.dropdown-download-buttons a[href$=".ipynb"]')) {
  link.download = decodeURIComponent(link.pathname.split("/").pop());
  link.removeAttribute("target");
  if (location.protocol !== "file:") continue;
  // From disk `download` is ignored and nothing can be fetched, except a script.
  link.addEventListener("click", (event) => {
    event.preventDefault();
    window.saveNotebook = (text) => {
      const href = URL.createObjectURL(new Blob([text], { type: "application/x-ipynb+json" }));
      Object.assign(document.createElement("a"), { href, download: link.download }).click();
    };
    document.head.append(Object.assign(document.createElement("script"), { src: `${link.href}.js` }));
  });
}
