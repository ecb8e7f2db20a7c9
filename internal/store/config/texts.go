package config

import "onscope/internal/text/locale"

// The texts of duration.go.
var (
	badDuration = locale.T("%q is not a length of time; write it like 90s, 5m, 12h, 14d or 2w",
		"%q 不是時間長度，請寫成 90s、5m、12h、14d 或 2w", "%q 不是时间长度，请写成 90s、5m、12h、14d 或 2w")
)

// The texts of load.go.
var (
	unreadable = locale.T("cannot read the config: %v", "無法讀取設定檔：%v", "无法读取配置文件：%v")
)

// The texts of merge.go.
var (
	badValue = locale.T("%s:%d: %s: %v", "%s:%d：%s：%v", "%s:%d：%s：%v")
	notOneOf = locale.T("%q is not one of %s", "%q 不是 %s 其中之一", "%q 不是 %s 其中之一")
	badGlob  = locale.T("%q is not a valid glob", "%q 不是有效的萬用字元樣式", "%q 不是有效的通配符模式")
	shortID  = locale.T(
		"%q is too short; copy the id from the finding", "%q 太短，請從發現複製 id", "%q 太短，请从发现复制 id")
	outside = locale.T("%q lies outside the project; give a path inside it, or pass --spec",
		"%q 不在專案內，請改用專案內的路徑，或使用 --spec", "%q 不在项目内，请改用项目内的路径，或使用 --spec")
	loneException = locale.T(
		`%q has no effect, because ! only takes back the globs before it; for all other paths, put "**" first`,
		`%q 沒有作用，因為 ! 只會排除前面已列出的路徑；若要指定其餘所有路徑，請在最前面加上 "**"`,
		`%q 不起作用，因为 ! 只会排除前面已列出的路径；如需指定其余所有路径，请在最前面加上 "**"`)
	widens = locale.T(
		"%s:%d: %s is ignored, because a project's file cannot loosen read-only turns; set it in your own config",
		"%s:%d：已忽略 %s，專案內的設定檔不能放寬唯讀回合，請改在你個人的設定檔中設定",
		"%s:%d：已忽略 %s，项目内的配置文件不能放宽只读回合，请改在你个人的配置文件中设置")
)

// The texts of parse.go.
var (
	badSyntax = locale.T("%s:%d: %s; fix that line", "%s:%d：%s，請修正這一行", "%s:%d：%s，请修正这一行")
	widePunct = locale.T("%s:%d: TOML does not read %q; type the plain ASCII character instead",
		"%s:%d：TOML 無法讀取 %q，請改用半形字元", "%s:%d：TOML 无法读取 %q，请改用半角字符")
	notASetting = locale.T(
		"%s:%d: this line is not `key = value`; put # in front of it if it is a title or a comment",
		"%s:%d：這一行不是 `key = value`；若是標題或註解，請在前面加上 #",
		"%s:%d：这一行不是 `key = value`；若是标题或注释，请在前面加上 #")
	wrongType = locale.T(
		`%s:%d: wrong kind of value; write text as "text", a list as ["a", "b"] and a switch as true or false`,
		`%s:%d：值的型別不對；文字請寫成 "text"，清單寫成 ["a", "b"]，開關寫成 true 或 false`,
		`%s:%d：值的类型不对；文字请写成 "text"，列表写成 ["a", "b"]，开关写成 true 或 false`)
	unknownKey = locale.T("%s:%d: unknown key %q is ignored; check its spelling and its section",
		"%s:%d：已忽略不認得的設定 %q，請檢查拼字與所在區段", "%s:%d：已忽略无法识别的配置 %q，请检查拼写与所在小节")
	tooNew = locale.T(
		"%s has format version %d, and this onscope reads up to %d; upgrade onscope",
		"%s 的格式版本是 %d，這個 onscope 最高只支援 %d，請升級 onscope",
		"%s 的格式版本是 %d，这个 onscope 最高只支持 %d，请升级 onscope")
)

// The texts of review.go.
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

// The texts of weakened.go.
var (
	loosened = locale.T("onscope's config was loosened: %s", "onscope 的設定被放寬了：%s", "onscope 的配置被放宽了：%s")
	broken   = locale.T(
		"onscope's config no longer parses", "onscope 的設定檔已無法解析", "onscope 的配置文件已无法解析")
)
