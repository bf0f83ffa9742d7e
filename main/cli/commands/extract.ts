import { Command } from 'commander';

export const extractCommand = new Command('extract');
