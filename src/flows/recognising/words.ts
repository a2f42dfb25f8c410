// The words by which English, Chinese and Japanese applications say what a control or a message is for.

export const LOG_IN = /^(log\s?(in|on)|sign\s?(in|on)|登录|登陆|登入|ログイン|サインイン)/i;
export const LOG_OUT = /^(log\s?(out|off)|sign\s?(out|off)|退出|注销$|登出|ログアウト)/i;
export const LOGIN_PAGE = /log_?(in|on)|sign_?(in|on)|auth|security_check|[?&](ticket|token|code)=|\*\*\*/i;
/** A text box that is a password field in all but its type. */
export const PASSWORD_BOX = /^(password|passwd|密码|密碼|パスワード)$/i;
export const PASSWORD = /pass(word|wd|code|phrase)|\bp(wd|in)\b|密码|密碼|口令|パスワード|暗証/i;

const SAVING = String.raw`save|submit|send|post|book|confirm|approve|reject|delete|remove|pay|apply|commit|finish|ok|yes`;
const SAVING_CJK = '保存|暂存|提交|发送|确定|确认|审核|批准|删除|支付|过账|完成|登録|送信|確定|承認|削除|更新|実行';
/** The whole name, so that a menu's "Submit a claim" is not meant. */
export const IS_SAVE = new RegExp(`^(${SAVING}|${SAVING_CJK})$`, 'i');
export const HOLDS_SAVE = new RegExp(String.raw`\b(${SAVING}|add|create|update)\b|${SAVING_CJK}|添加|追加`, 'i');

/** It looks something up, or opens it. */
export const LOOKS =
  /^((search|find|query|filter|look\s?up|browse|select|choose|pick|edit|open|view|details?|go)\b|查询|查找|搜索|检索|筛选|选择|浏览|编辑|修改|查看|详情|打开|検索|参照|選択|編集|詳細|表示|\.\.\.$|…$)/i;

export const SEARCH = /^(search|find|query|filter|查询|查找|搜索|检索|検索)$/i;
export const SEARCH_BOX = /search|find|query|keyword|filter|查|搜|关键|検索/i;

export const SUCCESS =
  /\b(saved|success(ful(ly)?)?|created|added|submitted|booked|updated|recorded|thank you)\b|成功|已(保存|提交|添加|创建|审核|删除)|完了|しました|されました/i;
/** A column's header, a field's caption or a record's status, which is no message. */
export const LABEL =
  /^(last |date )?(created|updated|added|submitted|booked|recorded)( (at|on|by|date))?:?$|^已(审核|提交)$/i;
export const TROUBLE =
  /\b(error|invalid|fail(ed|ure)|must|cannot|could not|not (saved|valid|allowed|found)|is required|already exists|duplicate|denied|rejected|expired)\b|错误|失败|不正确|无效|必须|不能|不存在|已存在|已过期|请(选择|填写|输入)|エラー|失敗|できません|正しくありません|(入力|選択)してください/i;
/** Anywhere in a sentence. A bare "no" is mostly short for number. */
export const NEGATION =
  /\b(not|never|nothing|none|unable|no (record|row|item|entr|change|data)\w*)\b|n['’]t\b|无法|未能|ません/i;
/** Directly before a word, as in "unsaved", "is being saved" and "未保存". */
export const NOT_YET = /(\bun|\b(be|being)\s+|([未不没]|正在)\p{Script=Han}{0,2})$/iu;
export const UNDER_WAY = /\b(being|will be|please wait)\b|正在|请稍/i;
export const ZERO_COUNT = /(?<!\d[.,:/-]?)0\s*(record|row|item|entr|line|[条條件行笔筆个])/i;

export const ACTION_COLUMN = /操作|选择|選択|処理|动作|功能|action|operation|command|select|option/i;
export const ACTION_WORD =
  /^(选|選|编辑|編集|修改|删|削除|查看|详|詳細|审|承認|批准|处理|办理|打开|提交|取消|作废|撤|确认|(select|choose|pick|edit|change|modify|update|delete|remove|view|open|details?|approve|reject|cancel|confirm|submit|pay|post|ship|close|add)\b)/i;

const TRUTHS = /^(true|yes|y|on|x|1|checked|是|はい|有|√|✓|✔|○)$/i;
const FALSEHOODS = /^(false|no|n|off|0|unchecked|否|いいえ|无|無|×|-|)$/i;

/** What a cell means for a check box; undefined if it is neither yes nor no. */
export function truthOf(cell: string): boolean | undefined {
  return TRUTHS.test(cell.trim()) || (FALSEHOODS.test(cell.trim()) ? false : undefined);
}
