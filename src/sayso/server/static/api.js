// Talking to the server, with its token where it has one.

const unlock = document.getElementById("unlock");
let asking = null;

/** Like `fetch`, but a failure throws the server's own explanation. */
export async function request(path, options = {}) {
  for (;;) {
    const token = sessionStorage.getItem("token");
    const headers = { ...options.headers, ...(token && { Authorization: `Bearer ${token}` }) };
    const response = await fetch(path, { ...options, headers }).catch(explainSilence);
    if (response.ok) return response;
    if (response.status === 401 && (await askForToken(Boolean(token)))) continue;
    const answer = await response.json().catch(() => ({}));
    throw new Error(answer.error ?? `The server answered with status ${response.status}.`);
  }
}

/** The values of a JSON Lines answer, as they arrive. */
export async function* lines(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let pending = "";
  for (;;) {
    const { value, done } = await reader.read().catch(explainSilence);
    if (done) return;
    const whole = (pending + value).split("\n");
    pending = whole.pop();
    for (const line of whole) yield JSON.parse(line);
  }
}

/** Show a message in an element, or hide the element if there is none. */
export function tell(element, message = "") {
  element.textContent = message;
  element.hidden = !message;
}

function explainSilence(error) {
  if (error.name === "AbortError") throw error;
  throw new Error("The server did not answer. Check that “sayso serve” is still running, then try again.");
}

function askForToken(wasWrong) {
  asking ??= new Promise((resolve) => {
    const form = unlock.querySelector("form");
    document.getElementById("unlock-hint").textContent = wasWrong
      ? "That token is wrong. Try again."
      : "Whoever started the server can give it to you.";
    unlock.returnValue = "";
    unlock.onclose = () => {
      if (unlock.returnValue) sessionStorage.setItem("token", form.elements.token.value.trim());
      form.reset();
      asking = null;
      resolve(Boolean(unlock.returnValue));
    };
    unlock.showModal();
  });
  return asking;
}
