package install

import (
	"onscope/internal/store/config"
	"onscope/internal/text/locale"
)

var (
	offerCareful = locale.T(
		"Rules cannot see work that was left out. `onscope init --preset careful` has your own model review "+
			"each turn that did work, at one call of about 15 KB a turn.",
		"規則看不出漏做的工作。`onscope init --preset careful` 會請你自己的模型審查每個有實際工作的回合，"+
			"每回合呼叫一次，約 15 KB。",
		"规则看不出漏做的工作。`onscope init --preset careful` 会请你自己的模型审查每个有实际工作的回合，"+
			"每回合调用一次，约 15 KB。")
	costOfCareful = locale.T(
		"Under the preset careful, each turn that did work waits for one call to your own model. It sends about "+
			"15 KB of your prompts, the diff and the commands; `onscope log` shows each call's size and time.",
		"在 careful 預設組合下，每個有實際工作的回合都會呼叫一次你自己的模型，並等候回答。"+
			"送出的是提示詞、diff 與指令，約 15 KB；`onscope log` 會列出每次的大小與耗時。",
		"在 careful 预设下，每个有实际工作的回合都会调用一次你自己的模型，并等待回答。"+
			"发送的是提示词、diff 与命令，约 15 KB；`onscope log` 会列出每次的大小与耗时。")
)

// reviewAdvice tells of the quick review and its cost: to those who chose it, and to those on the default preset.
func reviewAdvice(preset config.Preset) []locale.Message {
	switch preset {
	case config.Daily:
		return []locale.Message{offerCareful.With()}
	case config.Careful:
		return []locale.Message{costOfCareful.With()}
	}
	return nil
}
