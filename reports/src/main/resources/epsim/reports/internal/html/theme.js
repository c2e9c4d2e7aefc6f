const THEME_KEY = "epsim-theme";

/** The theme is the reader's own, so the browser keeps it and the address does not. */
function startTheme() {
  const { dataset } = document.documentElement;
  const stored = withStorage((storage) => storage.getItem(THEME_KEY));
  if (stored) dataset.theme = stored;
  byId("theme").addEventListener("click", () => {
    const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    dataset.theme = isDark ? "light" : "dark";
    withStorage((storage) => storage.setItem(THEME_KEY, dataset.theme));
  });
}

/** A page in a sandbox, as CI servers show their artifacts, has no storage. */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}
