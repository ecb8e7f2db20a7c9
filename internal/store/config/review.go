package config

import (
	"strings"
	"time"

	"onscope/internal/text/locale"
)

var (
	badModel  = locale.T("%q is not the name of a model", "%q 不是模型名稱", "%q 不是模型名称")
	overLimit = locale.T("the limit is %s", "上限是 %s", "上限是 %s")
	noProgram = locale.T(`the list must start with a program, as in ["ollama", "run", "MODEL"]`,
		`清單的第一項必須是程式，例如 ["ollama", "run", "MODEL"]`,
		`列表的第一项必须是程序，例如 ["ollama", "run", "MODEL"]`)
	commandInProject = locale.T(
		"%s:%d: review.command is ignored, because a project's file cannot name a program; set it in your own config",
		"%s:%d：已忽略 review.command，專案內的設定檔不能指定要執行的程式，請改在你個人的設定檔中設定",
		"%s:%d：已忽略 review.command，项目内的配置文件不能指定要运行的程序，请改在你个人的配置文件中设置")
)

func (l *layer) applyReview(doc document) {
	set(l, "review.model", &l.Review.Model, doc.Review.Model, modelName)
	set(l, "review.instructions", &l.Review.Instructions, doc.Review.Instructions, asWritten)
	timeout := durationText(doc.Review.Timeout, "s")
	set(l, "review.timeout", &l.Review.Timeout, timeout, reviewTimeout)
	set(l, "review.timeout", &l.Review.QuickTimeout, timeout, reviewTimeout)
	if l.inProject && doc.Review.Command != nil {
		l.Warnings = append(l.Warnings, commandInProject.With(l.path, l.lineOf("review.command")))
		return
	}
	set(l, "review.command", &l.Review.Command, doc.Review.Command, argumentList)
}

// modelName refuses what a client would read as a flag.
func modelName(name string) (string, error) {
	name = strings.TrimSpace(name)
	if strings.HasPrefix(name, "-") || strings.ContainsAny(name, " \t\n") {
		return "", badModel.With(name)
	}
	return name, nil
}

func reviewTimeout(text string) (time.Duration, error) {
	timeout, err := ParseDuration(text)
	if timeout > MaxReviewTimeout {
		return 0, overLimit.With(FormatDuration(MaxReviewTimeout))
	}
	return timeout, err
}

func argumentList(arguments []string) ([]string, error) {
	if len(arguments) > 0 && strings.TrimSpace(arguments[0]) == "" {
		return nil, noProgram.With()
	}
	return arguments, nil
}
