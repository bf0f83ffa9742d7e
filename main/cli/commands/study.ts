import { Command } from 'commander';

export const studyCommand = new Command('study');
