package change

import "onscope/internal/text/locale"

// The texts of budget.go.
var (
	tooManyFiles = locale.T(
		"more than %d files changed, so %d were not read, from %s on; "+
			"add generated folders to .gitignore, or check the change in parts",
		"改動的檔案超過 %d 個，因此有 %d 個沒有讀取（從 %s 開始）；請把自動產生的資料夾加入 .gitignore，或分批檢查",
		"改动的文件超过 %d 个，因此有 %d 个没有读取（从 %s 开始）；请把自动生成的文件夹加入 .gitignore，或分批检查")
)

// The texts of content.go.
var (
	hugeFile   = locale.T("the file is larger than %d MiB", "檔案超過 %d MiB", "文件超过 %d MiB")
	hugeChange = locale.T(
		"the changed files add up to more than %d MiB", "改動的檔案合計超過 %d MiB", "改动的文件合计超过 %d MiB")
	binary     = locale.T("the file is not text", "不是文字檔", "不是文本文件")
	special    = locale.T("it is a link or a special file", "這是連結或特殊檔案", "这是链接或特殊文件")
	unreadable = locale.T("the file cannot be read: %v", "無法讀取檔案：%v", "无法读取文件：%v")
	notCopied  = locale.T("no copy of the file was kept at the start of the turn",
		"回合開始時沒有保留這個檔案的副本", "回合开始时没有保留这个文件的副本")
	notFetched = locale.T(
		"git does not have this version of the file, as in a partial clone; clone without --filter, "+
			"or fetch it by running `git diff` on the same commits",
		"git 裡沒有這個版本的檔案，部分複製（partial clone）就會如此；請不加 --filter 重新複製，"+
			"或對同樣的 commit 執行 `git diff` 以取得它",
		"git 里没有这个版本的文件，部分克隆（partial clone）就会如此；请不加 --filter 重新克隆，"+
			"或对同样的 commit 运行 `git diff` 以获取它")
)

// The texts of resolve.go.
var (
	noSuchCommit = locale.T("%q names no commit here; check the name, or fetch it first",
		"這裡找不到 %q 這個 commit，請檢查名稱或先 fetch", "这里找不到 %q 这个 commit，请检查名称或先 fetch")
	unrelated = locale.T("%q and %q have no commit in common; choose another --base",
		"%q 與 %q 沒有共同的 commit，請改用其他 --base", "%q 与 %q 没有共同的 commit，请改用其他 --base")
	shallow = locale.T(
		"this is a shallow clone, which lacks the history back to %q; run `git fetch --unshallow`, "+
			"or set `fetch-depth: 0` (GitHub Actions) or `GIT_DEPTH: 0` (GitLab)",
		"這是淺層複製（shallow clone），缺少回溯到 %q 的歷史；請執行 `git fetch --unshallow`，"+
			"或設定 `fetch-depth: 0`（GitHub Actions）或 `GIT_DEPTH: 0`（GitLab）",
		"这是浅克隆（shallow clone），缺少回溯到 %q 的历史；请运行 `git fetch --unshallow`，"+
			"或设置 `fetch-depth: 0`（GitHub Actions）或 `GIT_DEPTH: 0`（GitLab）")
)

// The texts of since.go.
var (
	damaged = locale.T("the record of how the turn began is missing or damaged",
		"回合開始時的紀錄遺失或損毀", "回合开始时的记录丢失或损坏")
	cannotCompare = locale.T("the files could not be compared: %v", "無法比對檔案：%v", "无法比对文件：%v")
	hugeFolder    = locale.T(
		"this folder has no git and more than %d files, so only part of it is compared; run `git init` in the project",
		"這個資料夾沒有 git 且檔案超過 %d 個，只比對了一部分；請在專案中執行 `git init`",
		"这个文件夹没有 git 且文件超过 %d 个，只比对了一部分；请在项目中运行 `git init`")
)

// The texts of watch.go.
var (
	tooManyRoots = locale.T("there are more than %d repositories here; start the agent inside one of them",
		"這裡有超過 %d 個儲存庫，請在其中一個裡面啟動 agent", "这里有超过 %d 个仓库，请在其中一个里面启动 agent")
)
