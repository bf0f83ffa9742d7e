import { ref } from 'vue';

export interface ChartTheme {
  readonly text: string;
  readonly muted: string;
  readonly line: string;
  readonly strongLine: string;
  readonly surface: string;
  readonly accent: string;
}

const darkScheme = matchMedia('(prefers-color-scheme: dark)');
export const isDark = ref(darkScheme.matches);
darkScheme.addEventListener('change', ({ matches }) => (isDark.value = matches));

/** A canvas cannot read the design tokens, so the browser resolves them on an element. */
export function chartTheme(dark: boolean): ChartTheme {
  const probe = document.body.appendChild(document.createElement('span'));
  probe.style.colorScheme = dark ? 'dark' : 'light';
  const [text, muted, line, strongLine, surface, accent] = [
    'text',
    'muted',
    'line',
    'line-strong',
    'surface',
    'accent',
  ].map((token) => {
    probe.style.color = `var(--${token})`;
    return getComputedStyle(probe).color;
  });
  probe.remove();
  return { text, muted, line, strongLine, surface, accent };
}
