package readonly

import "onscope/internal/text/locale"

// The texts of reasons.go.
var (
	asIs      = locale.T("%s", "%s", "%s")
	onlyReads = locale.T("every command in it only reads", "其中每個指令都只會讀取", "其中每个命令都只会读取")
	empty     = locale.T("the command line is empty", "指令列是空的", "命令行是空的")
	tooLong   = locale.T("the command line is longer than %d KiB", "指令列超過 %d KiB", "命令行超过 %d KiB")
	tooDeep   = locale.T(
		"commands are nested more than %d deep", "指令的巢狀層數超過 %d 層", "命令的嵌套层数超过 %d 层")
	unparsable = locale.T(
		"the command line cannot be parsed as Bash (%s)",
		"無法以 Bash 語法解析指令列（%s）",
		"无法按 Bash 语法解析命令行（%s）")
	controlCharacter = locale.T(
		"the command line holds the control character %U", "指令列含有控制字元 %U", "命令行含有控制字符 %U")
	splitWord = locale.T("a backslash continues a word or a comment on the next line; write it on one line",
		"反斜線把字詞或註解接到下一行，請寫成一行", "反斜杠把单词或注释接到下一行，请写成一行")
	unprovenSyntax = locale.T(
		"`%s` is shell syntax that cannot be proven read-only",
		"無法證明 shell 語法 `%s` 是唯讀的",
		"无法证明 shell 语法 `%s` 是只读的")
	evaluatesText = locale.T(
		"`%s` can make the shell run text as code",
		"`%s` 可能讓 shell 把文字當成程式碼執行",
		"`%s` 可能让 shell 把文本当作代码执行")
	redirectWrites = locale.T(
		"the redirect `%s` can write a file", "重新導向 `%s` 可能寫入檔案", "重定向 `%s` 可能写入文件")
	redirectDials = locale.T(
		"the redirect `%s` can open a network connection; name the file as an argument",
		"重新導向 `%s` 可能開啟網路連線，請改以參數指定檔案",
		"重定向 `%s` 可能打开网络连接，请改用参数指定文件")
	steersPrograms = locale.T(
		"setting %s can change what a command runs or writes",
		"設定 %s 可能改變指令執行或寫入的內容",
		"设置 %s 可能改变命令执行或写入的内容")
	computedName = locale.T(
		"the command name `%s` is known only when it runs",
		"指令名稱 `%s` 要到執行時才能確定",
		"命令名 `%s` 要到执行时才能确定")
	runsByPath = locale.T(
		"`%s` runs a script or a program of the project",
		"`%s` 會執行專案的腳本或程式",
		"`%s` 会运行项目的脚本或程序")
	unknownCommand = locale.T("`%s` is not known to be read-only", "無法確定 `%s` 是唯讀的", "无法确定 `%s` 是只读的")
	writes         = locale.T(
		"`%s` changes files or other state", "`%s` 會變更檔案或其他狀態", "`%s` 会更改文件或其他状态")
	runsCode = locale.T(
		"`%s` runs code that cannot be checked", "`%s` 會執行無法檢查的程式碼", "`%s` 会运行无法检查的代码")
	usesNetwork = locale.T("`%s` uses the network", "`%s` 會使用網路", "`%s` 会使用网络")
	unsafeFlag  = locale.T(
		"`%s` with `%s` can write a file or run a program",
		"`%s` 加上 `%s` 可能寫入檔案或執行程式",
		"`%s` 加上 `%s` 可能写入文件或运行程序")
	unknownFlag = locale.T(
		"`%s` with `%s` is not known to be read-only",
		"無法確定 `%s` 加上 `%s` 是唯讀的",
		"无法确定 `%s` 加上 `%s` 是只读的")
	needsFlag = locale.T(
		"`%s` is not read-only unless one of these comes first: %s",
		"`%s` 必須先加上其中一個選項才是唯讀的：%s",
		"`%s` 必须先加上其中一个选项才是只读的：%s")
	couldBeFlag = locale.T(
		"`%[2]s` could expand to a flag of `%[1]s`; write it out, or quote it and put `--` or `./` before it",
		"`%[2]s` 展開後可能成為 `%[1]s` 的選項；請直接寫出內容，或加上引號並在前面加 `--` 或 `./`",
		"`%[2]s` 展开后可能成为 `%[1]s` 的选项；请直接写出内容，或加上引号并在前面加 `--` 或 `./`")
	computedArgument = locale.T(
		"what `%s` does depends on `%s`, which is known only when it runs; write it out",
		"`%s` 的行為取決於 `%s`，而它要到執行時才能確定；請直接寫出內容",
		"`%s` 的行为取决于 `%s`，而它要到执行时才能确定；请直接写出内容")
	extraOperand = locale.T(
		"`%s` can write when it is given `%s`", "`%s` 收到 `%s` 時可能寫入", "`%s` 收到 `%s` 时可能写入")
	unsafeScript = locale.T(
		"the %s script can write a file or run a program, at `%s`",
		"%s 腳本在 `%s` 處可能寫入檔案或執行程式",
		"%s 脚本在 `%s` 处可能写入文件或运行程序")
	oddScript = locale.T(
		"the %s script cannot be read with certainty, at `%s`",
		"%s 腳本在 `%s` 處無法確切解讀",
		"%s 脚本在 `%s` 处无法确切解读")
)
