package sandbox

import "onscope/internal/text/locale"

// The texts of helper.go.
var (
	notForUsers = locale.T(
		"this command is for onscope's own use; see `onscope ask`",
		"此指令僅供 onscope 內部使用，請參閱 `onscope ask`",
		"此命令仅供 onscope 内部使用，请参阅 `onscope ask`")
	writeAllowed = locale.T(
		"it started, but let a trial write through", "雖已啟動，卻沒有擋下試寫", "虽已启动，却没有拦下试写")
	cannotStart = locale.T("cannot start %s: %v", "無法啟動 %s：%v", "无法启动 %s：%v")
)

// The texts of sandbox.go.
var (
	unavailable = locale.T("no sandbox can start here (%v)", "這裡無法啟動任何沙箱（%v）", "这里无法启动任何沙箱（%v）")
	unsupported = locale.T(
		"this system has none that onscope supports",
		"此系統沒有 onscope 支援的沙箱",
		"此系统没有 onscope 支持的沙箱")
	because  = locale.T("%s: %v", "%s：%v", "%s：%v")
	andAlso  = locale.T("%v; %v", "%v；%v", "%v；%v")
	notFound = locale.T("%s is not installed", "尚未安裝 %s", "尚未安装 %s")
	tooMany  = locale.T(
		"%d paths are more than the %d that a sandbox can protect; name their folders instead",
		"%d 個路徑超過沙箱可保護的 %d 個上限，請改為指定資料夾",
		"%d 个路径超过沙箱可保护的 %d 个上限，请改为指定文件夹")
	cannotProtect = locale.T("cannot protect %s: %v", "無法保護 %s：%v", "无法保护 %s：%v")
	noCommand     = locale.T("no command to run", "沒有要執行的指令", "没有要运行的命令")
	mountLimits   = locale.T("other folders and the network are not protected",
		"其他資料夾與網路不受保護", "其他文件夹和网络不受保护")
	rootLimits = locale.T(
		"other folders and the network are not protected, "+
			"and root can still reach the files through /proc or the disk",
		"其他資料夾與網路不受保護，且 root 仍可經由 /proc 或磁碟裝置寫入",
		"其他文件夹和网络不受保护，且 root 仍可通过 /proc 或磁盘设备写入")
	landlockLimits = locale.T(
		"modes, owners, times and extended attributes are not protected, nor are other folders and the network",
		"權限、擁有者、時間與延伸屬性不受保護，其他資料夾與網路也不受保護",
		"权限、所有者、时间和扩展属性不受保护，其他文件夹和网络也不受保护")
	seatbeltLimits = locale.T("this backend is untested; other folders and the network are not protected",
		"此後端尚未經過測試；其他資料夾與網路不受保護", "此后端尚未经过测试；其他文件夹和网络不受保护")
)
