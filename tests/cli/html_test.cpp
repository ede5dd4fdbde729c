#include "tests/harness/harness.hpp"

namespace ceptor {
namespace {

const std::string hostile_text = "<img src=x onerror='document.title=1'>&amp;\"";

std::string hostile_report(const testing::Scratch& scratch) {
  scratch.write("d.csv", "name,p\n</pre><script>document.title=2</script>,0.1\nb,0.9\n");
  scratch.write("t.cpt", "data d = \"d.csv\" with id: name\npredicate P(x) = x.p\nconceptor `" + hostile_text +
                             "` = [0.9, 0.1]\n" + "conceptor B = [0.1, 0.9]\naxiom `" + hostile_text + "`: `" +
                             hostile_text + "` <= B\n" + "axiom all: forall x in d: P(x)\naxiom fine: B <= B");
  return scratch.ceptor({"check", "t.cpt", "--format", "html"}).out;
}

TEST_CASE("the HTML report has its pictures, and keeps users' text as text") {
  const std::string page = hostile_report(testing::Scratch());
  for (const char* part :
       {"class='edge violated'", "<table class='shaded'>", "class=histogram", "&lt;/pre&gt;&lt;script&gt;"})
    CHECK_CONTAINS(page, part);
  for (const char* part : {"<img", "<script", "://"}) CHECK_FALSE(testing::contains(page, part));
}

TEST_CASE("in a browser, the filter hides verdicts and users' text makes no elements") {
  const testing::Scratch scratch;
  if (scratch.run({"chromium", "--version"}).status != 0) {
    WARN("skipped: chromium is not installed");
    return;
  }
  // The page forbids scripts, so the one that drives it comes first.
  scratch.write("page.html", R"(<!doctype html><script>addEventListener('load', () => {
      const shown = () => [...document.querySelectorAll('details')].filter(row => row.offsetHeight > 0).length;
      const before = shown();
      document.querySelector('label.violated').click();
      const intruders = document.querySelectorAll('img, body script').length;
      document.body.textContent = ['seen', before, shown(), intruders, document.title].join(' ');
    })</script>)" + hostile_report(scratch));
  std::vector<std::string> command{"chromium",
                                   "--headless",
                                   "--disable-gpu",
                                   "--no-first-run",
                                   "--disable-background-networking",
                                   "--disable-component-update",
                                   "--user-data-dir=profile",
                                   "--dump-dom",
                                   "file://" + scratch.path("page.html").string()};
  if (geteuid() == 0) command.emplace_back("--no-sandbox");
  CHECK_CONTAINS(scratch.run(command).out, "seen 3 1 0 ceptor check t.cpt");
}

}  // namespace
}  // namespace ceptor
