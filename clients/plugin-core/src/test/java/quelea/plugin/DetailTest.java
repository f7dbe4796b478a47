package quelea.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DetailTest {
  private static Detail detailOf(String json) {
    return Detail.of(json.replace('\'', '"'));
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', quoteCharacter = '`', emptyValue = "", textBlock = """
      '§cThe game §lhas started§'                                          | The game has started
      '§x§f§f§0§0§0§0Red'                                                  | Red
      {'text':'Full.\\n\\n','color':'red','extra':['Try ',{'text':'later'}]} | Full. Try later
      ['One ',{'text':'list'}]                                             | One list
      {'translate':'arena.full','fallback':'%2$s: %s%% $','with':[100,'A']} | A: 100% $
      {'translate':'%s is full%s%9$s','with':['Duel']}                     | Duel is full
      {'text':'Started. ','extra':[{'translate':'gui.back'}]}              | Started.
      {'translate':'velocity.error.unheard-of'}                            | ``
      {'keybind':'key.jump'}                                               | ``
      {'text':                                                             | ``
      """)
  void a_reason_in_words_is_one_line_of_plain_text(String component, String text) {
    assertThat(detailOf(component)).isEqualTo(new Detail(text, List.of()));
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
      {'translate':'disconnect.spam'}                                             | disconnect.spam
      {'text':'§c ','extra':[{'text':'','extra':[{'translate':'gui.none'}]}]}     | gui.none
      ['[Duel] ',{'translate':'gui.back'},{'translate':'disconnect.spam'}]        | disconnect.spam
      {'translate':'disconnect.genericReason','with':[{'translate':'gui.none'}]}  | gui.none
      """)
  void a_key_of_the_game_is_found_wherever_it_is(String component, String key) {
    assertThat(detailOf(component)).isEqualTo(new Detail(key, List.of()));
  }

  @Test
  void a_ban_keeps_its_reason_as_plain_text_and_loses_the_second_key() {
    var ban = """
        {'translate':'multiplayer.disconnect.banned.reason','with':[{'text':'§4No ','extra':['griefing']}],
         'extra':[{'translate':'multiplayer.disconnect.banned.expiration','with':['tomorrow']}]}""";

    assertThat(detailOf(ban)).isEqualTo(new Detail("multiplayer.disconnect.banned.reason", List.of("No griefing")));
  }

  @Test
  void gaps_that_multiply_give_no_more_than_the_service_takes() {
    var component = "'x'";
    for (int i = 0; i < 50; i++) component = "{'translate':'%1$s%1$s%1$s','with':[" + component + "]}";

    assertThat(detailOf("{'translate':'gui.none','with':[" + component + "]}"))
        .isEqualTo(new Detail("gui.none", List.of("x".repeat(256))));
  }
}
