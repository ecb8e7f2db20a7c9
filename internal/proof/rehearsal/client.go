// Package rehearsal starts a real client for doctor and the acceptance card, and says plainly how a start went wrong.
package rehearsal

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"onscope/internal/agent"
	"onscope/internal/system/child"
	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
)

// maxQuoted bounds, in bytes, how much of a client's last words a message repeats.
const maxQuoted = 400

var (
	notInstalled = locale.T("%s was not found: there is no `%s` on PATH. Install it, or choose another client with --agent",
		"找不到 %s：PATH 上沒有 `%s`。請先安裝，或用 --agent 選擇其他用戶端", "找不到 %s：PATH 中没有 `%s`。请先安装，或用 --agent 选择其他客户端")
	cannotStart = locale.T("%s could not be started: %v", "無法啟動 %s：%v", "无法启动 %s：%v")
	timedOut    = locale.T("%s did not finish within %s and was stopped. Check that it starts by itself; on a slow machine, raise --timeout",
		"%s 在 %s 內沒有結束，已被中止。請確認它能單獨啟動；若機器較慢，請調高 --timeout", "%s 在 %s 内没有结束，已被中止。请确认它能单独启动；如果机器较慢，请调高 --timeout")
	interrupted = locale.T("interrupted", "已中斷", "已中断")
	crashed     = locale.T("%s failed with exit code %d. Check that it starts by itself. It said: %s",
		"%s 執行失敗，結束碼為 %d。請確認它能單獨啟動。它的訊息：%s", "%s 运行失败，退出码为 %d。请确认它能单独启动。它的消息：%s")
	neverCalled = locale.T("%s ended without calling the scripted model, so nothing is proven. Look for a hook that rejects the prompt, or a managed setting that fixes the provider. It said: %s",
		"%s 結束前沒有呼叫腳本模型，因此無法證明任何事。請檢查是否有 hook 拒絕了提示，或有受管設定固定了模型供應商。它的訊息：%s",
		"%s 结束前没有调用脚本模型，因此无法证明任何事。请检查是否有 hook 拒绝了提示，或有托管设置固定了模型提供方。它的消息：%s")
	saidNothing = locale.T("(nothing)", "（無）", "（无）")
)

// Client is an installed client.
type Client struct {
	*agent.Client
	Path string
	// Timeout bounds each run.
	Timeout time.Duration
}

// Find looks for a client on PATH.
func Find(client *agent.Client, timeout time.Duration) (Client, error) {
	path, err := exec.LookPath(client.Program)
	if err != nil {
		return Client{}, notInstalled.With(client.Title, client.Program)
	}
	return Client{client, path, timeout}, nil
}

// Run runs the client, or a program that starts it, to its end. Any exit code but 0 is an error.
func (c Client) Run(ctx context.Context, run agent.Invocation) (child.Result, error) {
	ctx, cancel := context.WithTimeout(ctx, c.Timeout)
	defer cancel()
	ended, err := child.Run(ctx, child.Command{Argv: append([]string{run.Program}, run.Args...), Dir: run.Dir, Env: run.Environ()})
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return ended, timedOut.With(c.Title, c.Timeout)
	case errors.Is(err, context.Canceled):
		return ended, interrupted.With()
	case err != nil:
		return ended, cannotStart.With(c.Title, err)
	case ended.ExitCode != 0:
		return ended, crashed.With(c.Title, ended.ExitCode, lastWords(ended))
	}
	return ended, nil
}

// NeverCalled is the error for a run that ended well without a request to the scripted model.
func (c Client) NeverCalled(ended child.Result) error {
	return neverCalled.With(c.Title, lastWords(ended))
}

func lastWords(ended child.Result) any {
	for _, output := range []string{ended.Stderr, ended.Stdout} {
		if words := plain.Squeeze(plain.Tail(output, maxQuoted)); words != "" {
			return plain.Line(words)
		}
	}
	return saidNothing
}

// Folder makes a private temporary folder, and returns its path without symbolic links, as clients report it.
func Folder() (path string, remove func(), err error) {
	made, err := os.MkdirTemp("", "onscope-")
	if err != nil {
		return "", nil, err
	}
	remove = func() { _ = os.RemoveAll(made) }
	if path, err = filepath.EvalSymlinks(made); err != nil {
		remove()
	}
	return path, remove, err
}

// TempEnv points a program's temporary files at a folder, so that they go with it.
func TempEnv(dir string) []string { return []string{"TMPDIR=" + dir, "TEMP=" + dir, "TMP=" + dir} }
