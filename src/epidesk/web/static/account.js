// A new token's secret is shown once, so this form does not reload the page.
import { call, toast } from "./api.js";

document.getElementById("new-token")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  try {
    const { secret } = await call("POST /api/me/tokens", { label: event.target.elements.label.value });
    const field = document.getElementById("secret");
    field.value = secret;
    field.parentElement.hidden = false;
    field.select();
  } catch (error) {
    toast(error.message, { error: true });
  }
});
