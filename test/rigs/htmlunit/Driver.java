import com.gargoylesoftware.htmlunit.BrowserVersion;
import com.gargoylesoftware.htmlunit.WebClient;
import com.gargoylesoftware.htmlunit.WebRequest;
import com.gargoylesoftware.htmlunit.WebWindow;
import com.gargoylesoftware.htmlunit.html.BaseFrameElement;
import com.gargoylesoftware.htmlunit.html.HtmlElement;
import com.gargoylesoftware.htmlunit.html.HtmlPage;
import com.gargoylesoftware.htmlunit.javascript.SimpleScriptable;
import com.gargoylesoftware.htmlunit.javascript.host.Window;
import com.gargoylesoftware.htmlunit.javascript.host.event.MouseEvent;
import com.gargoylesoftware.htmlunit.javascript.host.html.HTMLElement;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import net.sourceforge.htmlunit.corejs.javascript.NativeArray;
import net.sourceforge.htmlunit.corejs.javascript.ScriptableObject;

/**
 * Answers the WebDriver commands that one window needs, with HtmlUnit as the browser. The argument is a field of
 * BrowserVersion. It prints its port, and ends with its input.
 */
public class Driver {
  static final String ELEMENT = "element-6066-11e4-a52e-4f735466cecf";
  static final Gson JSON = new GsonBuilder().serializeNulls().create();

  // HtmlUnit guesses a box for each element, but lists no client rectangles and finds only the body at any point.
  // Its boxes overlap, so the smallest counts as the one on top.
  static final String CLIENT_RECTS = "(function () { return [this.getBoundingClientRect()]; })";
  static final String FROM_POINT = """
      document.elementFromPoint = function (x, y) {
        var all = document.body.getElementsByTagName('*'), found = document.body, least = Infinity;
        for (var i = 0; i < all.length; i++) {
          var box = all[i].getBoundingClientRect(), area = (box.right - box.left) * (box.bottom - box.top);
          if (x < box.left || x >= box.right || y < box.top || y >= box.bottom || area > least) continue;
          found = all[i];
          least = area;
        }
        return found;
      }""";

  static class Refusal extends Exception {
    Refusal(String error) {
      super(error);
    }
  }

  final WebClient client;
  final List<HtmlElement> elements = new ArrayList<>();
  WebWindow frame;

  Driver(BrowserVersion version) {
    client = new WebClient(version);
    frame = client.getCurrentWindow();
  }

  public static void main(String[] args) throws Exception {
    var driver = new Driver((BrowserVersion) BrowserVersion.class.getField(args[0]).get(null));
    var server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    server.createContext("/", driver::serve);
    server.start();
    System.out.println(server.getAddress().getPort());
    System.in.readAllBytes();
    System.exit(0);
  }

  void serve(HttpExchange exchange) throws IOException {
    var text = new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
    var path = exchange.getRequestURI().getPath().replace("/session/one", "");
    int status = 200;
    Object value;
    try {
      value = obey(exchange.getRequestMethod() + " " + path, text.isEmpty() ? null : (JsonObject) new JsonParser().parse(text));
    } catch (Exception error) {
      status = error instanceof Refusal ? 404 : 500;
      value = Map.of("error", status == 404 ? error.getMessage() : "unknown error", "message", error.toString());
    }
    var reply = JSON.toJson(Collections.singletonMap("value", value)).getBytes(StandardCharsets.UTF_8);
    exchange.sendResponseHeaders(status, reply.length);
    exchange.getResponseBody().write(reply);
    exchange.close();
  }

  Object obey(String command, JsonObject body) throws Exception {
    switch (command.replaceAll("\\d+", "N")) {
      case "POST /session" -> {
        var wanted = body.getAsJsonObject("capabilities").getAsJsonObject("alwaysMatch");
        load(wanted.getAsJsonObject("se:ieOptions").get("initialBrowserUrl").getAsString());
        return Map.of("sessionId", "one", "capabilities", wanted);
      }
      case "GET /window" -> {
        return "top";
      }
      case "GET /window/handles" -> {
        return List.of("top");
      }
      case "POST /execute/sync" -> {
        return run(body.get("script").getAsString(), body.get("args").toString());
      }
      case "POST /url" -> load(body.get("url").getAsString());
      case "POST /window" -> frame = frame.getTopWindow();
      case "POST /frame" -> frame = body.get("id").isJsonNull()
          ? frame.getTopWindow()
          : ((BaseFrameElement) element(body.getAsJsonObject("id").get(ELEMENT).getAsString())).getEnclosedWindow();
      case "POST /element/N/click" -> element(command).click();
      case "POST /element/N/value" -> element(command).type(body.get("text").getAsString());
      case "POST /timeouts", "DELETE " -> {}
      case "GET /alert/text" -> throw new Refusal("no such alert");
      default -> throw new Refusal("unknown command");
    }
    return null;
  }

  void load(String url) throws IOException {
    frame = frame.getTopWindow();
    client.getPage(frame, new WebRequest(new URL(url)));
  }

  HtmlElement element(String holdingItsNumber) {
    return elements.get(Integer.parseInt(holdingItsNumber.replaceAll("\\D", "")));
  }

  Object evaluate(String source) {
    return ((HtmlPage) frame.getEnclosedPage()).executeJavaScript(source).getJavaScriptResult();
  }

  void replace(Class<? extends SimpleScriptable> owner, String name, Object value) {
    var prototype = (ScriptableObject) ((Window) frame.getScriptObject()).getPrototype(owner);
    prototype.delete(name);
    prototype.defineProperty(name, value, ScriptableObject.EMPTY);
  }

  Object run(String script, String arguments) {
    evaluate(FROM_POINT);
    replace(HTMLElement.class, "getClientRects", evaluate(CLIENT_RECTS));
    // createEventObject() gives a MouseEvent, whose keyCode HtmlUnit makes read-only. In IE it can be set.
    replace(MouseEvent.class, "keyCode", 0);
    return converted(evaluate("(function(){" + script + "\n}).apply(window," + arguments + ")"));
  }

  Object converted(Object result) {
    if (result instanceof NativeArray array) {
      var items = new ArrayList<Object>();
      for (int at = 0; at < array.getLength(); at++) items.add(converted(array.get(at, array)));
      return items;
    }
    if (result instanceof HTMLElement element) {
      elements.add(element.getDomNodeOrDie());
      return Map.of(ELEMENT, String.valueOf(elements.size() - 1));
    }
    return result instanceof CharSequence ? result.toString() : null;
  }
}
