import { inject, provide, shallowRef, type InjectionKey } from 'vue';
import type { Correction, CorrectionQuestion } from '@core/changes/correction';
import { call } from '../api/client';
import { useToasts } from '../stores/toasts';

type Correct = (correction: Correction) => Promise<void>;
const CORRECT: InjectionKey<Correct> = Symbol('correct');

/** Lets every part of a dataset's screen make corrections. The screen shows the question that one may raise. */
export function provideCorrecting(datasetId: () => number) {
  const toasts = useToasts();
  const question = shallowRef<CorrectionQuestion>();
  let lastToast: string | undefined;

  async function correct(correction: Correction): Promise<void> {
    const request = { datasetId: datasetId() };
    const reply = await call('datasets/correct', { ...request, correction });
    question.value = reply && 'question' in reply ? reply : undefined;
    if (!reply || 'question' in reply) return;
    // Only the latest change can be undone, so only its toast stays.
    for (const { id, text } of toasts.toasts) if (text === lastToast) toasts.dismiss(id);
    lastToast = reply.summary;
    toasts.say(reply.summary, {
      title: 'Undo',
      run: () => call('datasets/undo', { ...request, changeId: reply.changeId }),
    });
  }

  provide(CORRECT, correct);
  return { correct, question };
}

export function useCorrect(): Correct {
  const correct = inject(CORRECT);
  if (!correct) throw new Error('Corrections are made on a dataset’s screen.');
  return correct;
}
