export { filesOf, list, remove } from '../../providers/device/weights-cache';
export { connectionToFiles, timed } from './weights';
