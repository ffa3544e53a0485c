package dicegrader.runtime;

import java.awt.HeadlessException;
import javax.swing.LookAndFeel;
import javax.swing.UIDefaults;

/**
 * Swing's look and feel, which refuses every component. With no screen a dialog throws the same exception anyway, but
 * only after loading fonts, which is slow and on most servers fails with an error of its own.
 */
public final class NoScreen extends LookAndFeel {
    @Override
    public UIDefaults getDefaults() {
        return new UIDefaults() {
            @Override
            public Object get(Object key) {
                if (key instanceof String && ((String) key).endsWith("UI")) {
                    throw new HeadlessException();
                }
                return null;
            }
        };
    }

    @Override
    public String getName() {
        return "No screen";
    }

    @Override
    public String getID() {
        return getName();
    }

    @Override
    public String getDescription() {
        return getName();
    }

    @Override
    public boolean isNativeLookAndFeel() {
        return false;
    }

    @Override
    public boolean isSupportedLookAndFeel() {
        return true;
    }
}
