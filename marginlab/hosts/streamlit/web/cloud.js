// Streamlit Community Cloud shows /svm as a page of its own, with the app in a frame at /~/+/svm.

const FRAME_ROOT = "/~/+/";

/**
 * Keeps the outer page's query in step with the frame's, since a reload starts from the outer one.
 * @returns {Pick<Host, "linkTo">} links to the outer page; nothing on any other host
 */
export function joinCloudPage() {
  if (!location.pathname.startsWith(FRAME_ROOT)) return {};
  const { navigation } = /** @type {{navigation?: EventTarget}} */ (window);
  navigation?.addEventListener("currententrychange", () => {
    // The message that Streamlit sends for st.query_params.
    const message = { stCommVersion: 1, type: "SET_QUERY_PARAM", queryParams: location.search };
    parent.postMessage(message, location.origin);
  });
  const outerPath = () => location.pathname.replace(FRAME_ROOT, "/");
  return { linkTo: (query) => `${location.origin}${outerPath()}?${query}` };
}
