// Says why the page can't start. It is written into the page, because nothing else may have loaded.
{
  /** @param {string} id  Of the page's hidden explanation. */
  const explain = (id) => {
    document.getElementById("progress")?.remove();
    document.getElementById(id)?.removeAttribute("hidden");
  };

  const hasStorage = () => {
    try {
      return Boolean(localStorage && sessionStorage);
    } catch {
      return false;
    }
  };

  // Some hosts serve a folder's page at its bare name, from which no relative address is right.
  // Others redirect back to the bare name, so this is tried only once.
  const mayLackSlash = () => {
    const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
      performance.getEntriesByType("navigation")
    );
    return !/(\/|\.html)$/.test(location.pathname) && !arrival?.redirectCount;
  };

  let failed = false;
  const check = () => {
    if (location.protocol === "file:") explain("as_file");
    else if (!hasStorage()) explain("no_storage");
    else if (failed && mayLackSlash())
      location.replace(`${location.pathname}/${location.search}${location.hash}`);
    else if (failed) explain("not_loaded");
  };

  /** @param {Event} event  A file that did not arrive, or a script that this browser can't run. */
  const onError = (event) => {
    failed ||= event.target instanceof HTMLScriptElement || event instanceof ErrorEvent;
    if (document.getElementById("not_loaded")) check();
  };
  addEventListener("error", onError, true);
  addEventListener("DOMContentLoaded", check);
}
