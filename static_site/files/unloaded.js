// Says why the page's modules did not load. It is no module itself, so it runs where they cannot.

document.querySelector("script[type=module]").onerror = () => {
  const line = document.getElementById("engine");
  const [text, bar, button] = line.children;
  const isFile = location.protocol === "file:";
  text.setAttribute("role", "alert");
  text.textContent = isFile
    ? "A browser cannot run Sapper from a file. Put this folder on a web host, or run " +
      "“python3 -m http.server -b 127.0.0.1” in it and open http://127.0.0.1:8000."
    : "Sapper's page could not be downloaded. Check the connection.";
  Object.assign(button, { hidden: isFile, textContent: "Try again", onclick: () => location.reload() });
  bar.hidden = true;
  line.hidden = false;
};
