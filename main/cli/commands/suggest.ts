import { Command } from 'commander';

export const suggestCommand = new Command('suggest');
