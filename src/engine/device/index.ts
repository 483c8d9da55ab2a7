export { filesOf, list, remove } from '../../providers/device/shelf';
export { connectionToFiles, timed } from './weights';
