package rehearsal

import "onscope/internal/text/locale"

// The texts of client.go.
var (
	notInstalled = locale.T(
		"%s was not found: there is no `%s` on PATH. Install it, or choose another client with --agent",
		"找不到 %s：PATH 上沒有 `%s`。請先安裝，或用 --agent 選擇其他用戶端",
		"找不到 %s：PATH 中没有 `%s`。请先安装，或用 --agent 选择其他客户端")
	cannotStart = locale.T("%s could not be started: %v", "無法啟動 %s：%v", "无法启动 %s：%v")
	timedOut    = locale.T(
		"%s did not finish within %s and was stopped. Check that it starts by itself; on a slow machine, "+
			"raise --timeout",
		"%s 在 %s 內沒有結束，已被中止。請確認它能單獨啟動；若機器較慢，請調高 --timeout",
		"%s 在 %s 内没有结束，已被中止。请确认它能单独启动；如果机器较慢，请调高 --timeout")
	interrupted = locale.T("interrupted", "已中斷", "已中断")
	crashed     = locale.T(
		"%s failed with exit code %d. Check that it starts by itself. It said: %s",
		"%s 執行失敗，結束碼為 %d。請確認它能單獨啟動。它的訊息：%s",
		"%s 运行失败，退出码为 %d。请确认它能单独启动。它的消息：%s")
	neverCalled = locale.T(
		"%s ended without calling the scripted model, so nothing is proven. "+
			"Look for a hook that rejects the prompt, or a managed setting that fixes the provider. It said: %s",
		"%s 結束前沒有呼叫腳本模型，因此無法證明任何事。請檢查是否有 hook 拒絕了提示詞，"+
			"或有受管設定固定了模型供應商。它的訊息：%s",
		"%s 结束前没有调用脚本模型，因此无法证明任何事。请检查是否有 hook 拒绝了提示词，"+
			"或有托管设置固定了模型提供方。它的消息：%s")
	saidNothing = locale.T("(nothing)", "（無）", "（无）")
)
