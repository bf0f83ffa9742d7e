import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { IPC, type AppEvent, type Bridge } from '@core/contract/bridge';

const bridge: Bridge<File> = {
  invoke: (channel, input) => ipcRenderer.invoke(IPC.invoke, channel, input),
  drop: (file) => ipcRenderer.invoke(IPC.drop, webUtils.getPathForFile(file)),
  listen(listener) {
    const forward = (_sender: unknown, event: AppEvent) => listener(event);
    ipcRenderer.on(IPC.event, forward);
    return () => void ipcRenderer.off(IPC.event, forward);
  },
};

contextBridge.exposeInMainWorld('consilium', bridge);
