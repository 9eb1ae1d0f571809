/** Set by coding agents for what they start. Sayso sets the last for the commands that it runs itself. */
const AGENT_VARIABLES = [
  "AI_AGENT",
  "CLAUDECODE",
  "GEMINI_CLI",
  "CODEX_THREAD_ID",
  "CODEX_SANDBOX",
  "CURSOR_AGENT",
  "SAYSO_SIDE",
];

/** The variable that shows that a program, not a person, started this process. */
export function agentVariable(): string | undefined {
  return AGENT_VARIABLES.find((name) => process.env[name]);
}

/** Started from a git hook, Sayso inherits variables that would point every git command at the user's own checkout. */
export function environmentWith(extra: Record<string, string> = {}): NodeJS.ProcessEnv {
  const own = Object.entries(process.env).filter(
    ([name]) => !/^GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|OBJECT_DIRECTORY)$/.test(name),
  );
  return { ...Object.fromEntries(own), ...extra };
}
