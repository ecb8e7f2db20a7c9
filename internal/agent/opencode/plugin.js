// `onscope init` writes this plugin, and `onscope uninstall` removes it.
// It decides nothing: it tells onscope what OpenCode does, and carries out the answer.
import { spawnSync } from "node:child_process"
import { basename } from "node:path"
import { fileURLToPath } from "node:url"
import { isMainThread } from "node:worker_threads"

const onscope = PROGRAM
const events = EVENTS

export const Onscope = async ({ client, directory }) => {
  const sessions = new Map()

  // OpenCode does not wait for a plugin at the end of a turn. Only a call that blocks it can answer in time.
  function call(name, session, fields) {
    const { args, timeout, missing, failed } = events[name]
    const input = JSON.stringify({
      hook_event_name: name,
      session_id: session.root,
      agent_id: session.id === session.root ? undefined : session.id,
      turn_id: sessions.get(session.root).turn,
      cwd: directory,
      ...fields,
    })
    const model = session.reply && `${session.reply.providerID}/${session.reply.modelID}`
    const env = { ...process.env, ONSCOPE_OPENCODE_MODEL: model ?? "" }
    // The last argument lets onscope tell a second copy of this plugin from a second event.
    const argv = [...args, `--from=${import.meta.url}`]
    const ended = spawnSync(onscope, argv, { input, env, timeout, encoding: "utf8", windowsHide: true })
    let answer = ended.error?.code === "ENOENT" ? missing : failed
    try {
      if (ended.status === 0) answer = JSON.parse(ended.stdout || "{}")
    } catch {}
    if (answer.notice) show(answer.notice)
    if (answer.deny) throw new Error(answer.deny)
    return answer
  }

  function show(message) {
    // The full-screen interface runs plugins in a worker, where printing would spoil the screen.
    if (isMainThread) process.stderr.write(message + "\n")
    client.tui.showToast({ body: { message, variant: "warning", duration: 15000 } }).catch(() => {})
  }

  // Without these fields the message would run as the default agent, and a plan session would start to write.
  function post({ id, prompt, reply }, part) {
    const { agent, providerID, modelID, variant } = reply
    const body = { agent, model: { providerID, modelID }, variant, system: prompt?.system, tools: prompt?.tools }
    const parts = [{ type: "text", ...part }]
    client.session.prompt({ path: { id }, body: { ...body, parts, noReply: true } }).catch(() => {})
  }

  async function sessionOf(id) {
    if (sessions.has(id)) return sessions.get(id)
    const { data: info } = await client.session.get({ path: { id }, throwOnError: true })
    const { data: past } = await client.session.messages({ path: { id }, query: { limit: 1 } })
    const root = info.parentID ? (await sessionOf(info.parentID)).root : id
    const session = { id, root, parts: new Map() }
    sessions.set(id, session)
    call("session", session, { source: past?.length ? "resume" : "startup" })
    return session
  }

  function finish(session, fields) {
    const answer = call("finish", session, fields)
    session.sentBack = answer.send_back && fields
    session.record = answer.record ?? session.record
    if (answer.send_back) post(session, { text: answer.send_back, synthetic: true })
  }

  const finishFields = (session, reason) => ({
    reason,
    reply: session.reply,
    parts: [...session.parts.values()],
    last_prompt_at: session.prompt?.time.created,
    busy: [...sessions.values()].filter(({ root, busy }) => root === session.id && busy).map(({ id }) => id),
  })

  function follow(session, { info, part, status }) {
    if (info?.role === "assistant") {
      if (info.id !== session.reply?.id) session.parts.clear()
      session.reply = info
    }
    if (part && part.messageID === session.reply?.id) {
      session.parts.set(part.id, { type: part.type, text: part.type === "text" ? part.text : undefined })
      if (part.type === "step-finish") finish(session, finishFields(session, part.reason))
      if (part.state?.status === "error") call("result", session, { tool_name: part.tool, tool_use_id: part.callID })
    }
    if (status) session.busy = status.type !== "idle"
    if (status?.type === "idle") {
      if (session.sentBack) finish(session, { ...session.sentBack, send_back_lost: true })
      // Posted any earlier, this would make the agent go on.
      if (session.record) post(session, { text: session.record, ignored: true })
      session.record = undefined
    }
  }

  const toolFields = (input, args) => ({ tool_name: input.tool, tool_use_id: input.callID, tool_input: args })

  return {
    config: async (config) => {
      const rules = new URL(`../${basename(import.meta.url, ".js")}.md`, import.meta.url)
      config.instructions = [...(config.instructions ?? []), fileURLToPath(rules)]
    },
    "chat.message": async ({ sessionID }, { message, parts }) => {
      const session = await sessionOf(sessionID)
      if (!session.busy) session.turn = message.id
      session.prompt = message
      const typed = parts.filter((part) => !part.synthetic && !part.ignored)
      const { context } = call("message", session, {
        id: message.id,
        prompt: typed.map((part) => part.text ?? part.prompt ?? "").join("\n"),
        synthetic: typed.length === 0,
        full_screen: !isMainThread,
      })
      if (!context || !parts.length) return
      const id = `${parts.at(-1).id}-onscope`
      parts.push({ id, sessionID, messageID: message.id, type: "text", text: context, synthetic: true })
    },
    "tool.execute.before": async (input, { args }) => {
      call("tool", await sessionOf(input.sessionID), toolFields(input, args))
    },
    "tool.execute.after": async (input, result) => {
      const response = { output: result?.output ?? "", exit: result?.metadata?.exit }
      call("result", await sessionOf(input.sessionID), { ...toolFields(input, input.args), tool_response: response })
    },
    event: async ({ event: { type, properties } }) => {
      if (!["message.updated", "message.part.updated", "session.status"].includes(type)) return
      const session = sessions.get((properties.part ?? properties.info ?? properties).sessionID)
      if (session) follow(session, properties)
    },
  }
}
