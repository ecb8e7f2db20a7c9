package codex

import (
	"context"
	"slices"
	"strings"

	"onscope/internal/agent"
	"onscope/internal/system/files"
	"onscope/internal/text/locale"
)

var (
	hooksUntrusted = locale.T("Codex skips onscope's hooks for %s, because they are not trusted, or have been switched off or changed since. Start `codex`, type /hooks, and trust them.",
		"Codex 會略過 onscope 在 %s 的 hook，因為它們尚未受信任，或之後被關閉、修改過。請啟動 `codex`，輸入 /hooks 並信任它們。",
		"Codex 会跳过 onscope 在 %s 的 hook，因为它们尚未受信任，或之后被关闭、修改过。请启动 `codex`，输入 /hooks 并信任它们。")
	fileNotLoaded = locale.T("Codex does not load %s: it has not been told to trust this project, or a value in the file has the wrong type. Start `codex` here, and trust the project when it asks.",
		"Codex 沒有載入 %s：它尚未信任這個專案，或檔案中有型別錯誤的值。請在這裡啟動 `codex`，在它詢問時信任這個專案。",
		"Codex 没有加载 %s：它尚未信任这个项目，或文件中有类型错误的值。请在这里启动 `codex`，在它询问时信任这个项目。")
	flagDropsHooks = locale.T("With %s Codex does not run the installed hooks; start it without that flag.",
		"加上 %s 時，Codex 不會執行已安裝的 hook；啟動時請拿掉這個選項。", "加上 %s 时，Codex 不会运行已安装的 hook；启动时请去掉这个选项。")
	trustUnknown = locale.T("Cannot tell whether all hooks are trusted: %v", "無法確認是否所有 hook 都已受信任：%v", "无法确认是否所有 hook 都已受信任：%v")
)

// Only the client can tell which hooks it trusts.
func diagnoseSetup(ctx context.Context, exam agent.Examination) (found agent.Diagnosis) {
	args := agent.SplitArguments(exam.Client.Args)
	if flag := args.Find("--ignore-user-config"); flag != "" {
		found.Suspects = append(found.Suspects, flagDropsHooks.With(flag))
	}
	if slices.ContainsFunc(takeSettings(&args), setting.dropsHooks) {
		found.Suspects = append(found.Suspects, flagDropsHooks.With("--disable hooks"))
	}
	if !exam.Finished {
		return found
	}
	// With hooks switched off it lists none, and the lack of trust would be blamed for it.
	query := exam.Client
	query.Args = slices.Concat(withoutOutsideTools(nil),
		Override("features.hooks", true), Override("analytics.enabled", false))
	loaded, err := Inspect(ctx, query)
	if err != nil {
		found.Cautions = append(found.Cautions, trustUnknown.With(err))
		return found
	}
	for _, path := range exam.Settings {
		isFromIt := func(hook ListedHook) bool { return files.Resolve(hook.SourcePath) == files.Resolve(path) }
		if !slices.ContainsFunc(loaded.Hooks, isFromIt) {
			found.Suspects = append(found.Suspects, fileNotLoaded.With(path))
		}
	}
	if events := skippedEvents(loaded.Hooks); len(events) > 0 {
		found.Faults = append(found.Faults, hooksUntrusted.With(strings.Join(events, ", ")))
	}
	return found
}

// skippedEvents returns the events that have hooks of ours, none of which runs.
func skippedEvents(hooks []ListedHook) (events []string) {
	ours := slices.DeleteFunc(hooks, func(hook ListedHook) bool {
		return !strings.Contains(hook.Command, " hook codex")
	})
	for _, hook := range ours {
		served := slices.ContainsFunc(ours, func(other ListedHook) bool {
			return other.Event == hook.Event && other.Runs()
		})
		if !served && !slices.Contains(events, hook.Event) {
			events = append(events, hook.Event)
		}
	}
	return events
}
