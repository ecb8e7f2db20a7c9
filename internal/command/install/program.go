package install

import (
	"crypto/sha256"
	"path/filepath"
	"strings"

	"onscope/internal/agent"
	"onscope/internal/agent/wiring"
	"onscope/internal/text/locale"
)

var (
	temporaryBinary = locale.T(
		"This binary is a temporary one from `go run`, and there is no onscope on PATH, "+
			"so the hooks will not find it and nothing is guarded yet. Run `go install ./cmd/onscope`, "+
			"put Go's bin folder on PATH, and run `onscope init` again.",
		"目前的執行檔是 `go run` 產生的暫存檔，PATH 上也沒有 onscope，hook 會找不到它，所以還沒有任何防護。請執行 `go install ./cmd/onscope`，將 Go 的 bin 資料夾加入 PATH，再執行一次 `onscope init`。",
		"当前的可执行文件是 `go run` 生成的临时文件，PATH 上也没有 onscope，hook 会找不到它，所以还没有任何防护。请运行 `go install ./cmd/onscope`，将 Go 的 bin 文件夹加入 PATH，再运行一次 `onscope init`。")
	notOnPath = locale.T(
		"Shared settings call onscope by name, and it is not on PATH, "+
			"so the hooks will not find it and nothing is guarded yet. Add %s to PATH.",
		"共用的設定是以名稱呼叫 onscope，但它不在 PATH 上，hook 會找不到它，所以還沒有任何防護。請將 %s 加入 PATH。",
		"共享的配置是以名称调用 onscope，但它不在 PATH 上，hook 会找不到它，所以还没有任何防护。请将 %s 加入 PATH。")
	otherOnPath = locale.T("The hooks will run %s, the onscope on PATH, which is not the one running now.",
		"hook 會執行 PATH 上的 %s，而不是目前正在執行的這一個。", "hook 会运行 PATH 上的 %s，而不是当前正在运行的这一个。")
)

// chooseProgram returns how a scope's hooks call the binary at executable, and what the user should know about that.
// Settings for one person hold its path, because a client that a desktop starts has another PATH than a shell.
func chooseProgram(scope agent.Scope, executable string) (program string, warning locale.Message) {
	onPath := wiring.Locate(wiring.ProgramName)
	isThis := wiring.SameFile(onPath, executable)
	temporary := executable == "" || isGoRun(executable)
	switch {
	case scope != agent.Project && isThis:
		// The link on PATH outlives an upgrade; its target may not.
		return onPath, warning
	case scope != agent.Project && !temporary:
		return executable, warning
	case isThis:
	case onPath != "":
		warning = otherOnPath.With(onPath)
	case temporary:
		warning = temporaryBinary.With()
	default:
		warning = notOnPath.With(filepath.Dir(executable))
	}
	return wiring.ProgramName, warning
}

// isGoRun reports whether a binary lies where `go run` builds or caches it:
// in go-build1/b001/exe, or in a hash with -d.
func isGoRun(executable string) bool {
	dir := filepath.Dir(executable)
	name := filepath.Base(dir)
	if name == "exe" {
		return strings.Contains(dir, "go-build")
	}
	return len(name) == 2*sha256.Size+2 && strings.HasSuffix(name, "-d")
}
