import { userInfo } from "node:os";
import type { LogEntry } from "../change/meeting.js";
import { Workspace } from "../store/workspace.js";

/** What every step runs in: a project's workspace, and the interface that asked. */
export interface Context {
  workspace: Workspace;
  via: "cli" | "library";
}

export interface WorkspaceOptions {
  /** A folder of the project. By default, the current one. */
  cwd?: string | undefined;
  /** A workspace to use instead of the project's own. */
  workspace?: string | undefined;
}

export function openContext(via: Context["via"], { cwd = process.cwd(), workspace }: WorkspaceOptions): Context {
  return { workspace: new Workspace(cwd, workspace), via };
}

function userName(): string {
  try {
    return userInfo().username;
  } catch {
    // A container's user may have no entry in the password file.
    return `uid ${process.getuid?.()}`;
  }
}

export function logEntry({ via }: Context, step: string, change?: string): LogEntry {
  return { at: new Date().toISOString(), by: userName(), via, step, ...(change && { change }) };
}
export { explainDiskFault } from "../store/workspace.js";
