import './api/no-eval';
import '@fontsource-variable/inter/wght.css';
import './styles/tokens.css';
import './styles/base.css';
import './styles/controls.css';
import './styles/layout.css';
import { createPinia } from 'pinia';
import { createApp } from 'vue';
import { RequestError } from './api/client';
import App from './App.vue';
import { router } from './router';
import { useToasts } from './stores/toasts';

const app = createApp(App).use(createPinia()).use(router);

// Whatever an action throws is shown, so no screen needs a catch of its own and no failure is silent.
function show(error: unknown): void {
  if (!(error instanceof RequestError)) console.error(error);
  useToasts().fail(error);
}
app.config.errorHandler = show;
window.addEventListener('unhandledrejection', (event) => {
  event.preventDefault();
  show(event.reason);
});

app.mount('#app');
